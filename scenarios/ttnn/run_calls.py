"""Runs the ttnn calls of a table of measured ops, for `stripesim score`.

    run_calls.py COLUMNS ROWS < calls

Each line of the input is a Python expression that launches one program, on a card with that compute grid.
"""

import sys

import torch
import ttnn

INDEX_TYPES = (ttnn.uint32, ttnn.int32, ttnn.uint16, ttnn.uint8)


def open_with_grid(columns: int, rows: int) -> ttnn.Device:
    """A card's grid is larger when Ethernet cores dispatch."""
    for dispatch in (ttnn.DispatchCoreType.WORKER, ttnn.DispatchCoreType.ETH):
        device = ttnn.open_device(device_id=0, dispatch_core_config=ttnn.DispatchCoreConfig(dispatch))
        grid = device.compute_with_storage_grid_size()
        if (grid.x, grid.y) == (columns, rows):
            return device
        ttnn.close_device(device)
    sys.exit(f"this card has no grid of {columns}x{rows}")


def main() -> None:
    device = open_with_grid(int(sys.argv[1]), int(sys.argv[2]))

    def tensor(
        shape: tuple[int, ...], dtype: ttnn.DataType, layout: ttnn.Layout, memory: ttnn.MemoryConfig
    ) -> ttnn.Tensor:
        values = torch.randint(0, 32, shape) if dtype in INDEX_TYPES else torch.randn(shape)
        return ttnn.from_torch(values, dtype=dtype, layout=layout, device=device, memory_config=memory)

    def sharded(kind: str, grid: int | tuple[int, int], shard: tuple[int, int]) -> ttnn.MemoryConfig:
        if isinstance(grid, int):
            cores = ttnn.num_cores_to_corerangeset(grid, device.compute_with_storage_grid_size(), True)
        else:
            cores = ttnn.CoreRangeSet({ttnn.CoreRange(ttnn.CoreCoord(0, 0), ttnn.CoreCoord(grid[0] - 1, grid[1] - 1))})
        layout = getattr(ttnn.TensorMemoryLayout, f"{kind.upper()}_SHARDED")
        spec = ttnn.ShardSpec(cores, shard, ttnn.ShardOrientation.ROW_MAJOR)
        return ttnn.MemoryConfig(layout, ttnn.BufferType.L1, spec)

    for call in sys.stdin:
        torch.manual_seed(0)
        eval(call, {"ttnn": ttnn, "device": device, "T": tensor, "S": sharded})
    ttnn.close_device(device)


if __name__ == "__main__":
    main()
