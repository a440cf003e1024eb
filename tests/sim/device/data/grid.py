"""Prints the grid and the DRAM banks of the device, and whether a tensor spread over every L1 comes back whole.

    grid.py [ethernet]

It opens the device twice.
"""

import sys

import torch
import ttnn

dispatch = ttnn.DispatchCoreType.ETH if sys.argv[1:] == ["ethernet"] else ttnn.DispatchCoreType.WORKER
for _ in range(2):
    device = ttnn.open_device(device_id=0, dispatch_core_config=ttnn.DispatchCoreConfig(dispatch))
    grid = device.compute_with_storage_grid_size()
    values = torch.randn(12 * 32, 12 * 32, dtype=torch.bfloat16)
    in_dram = ttnn.from_torch(values, layout=ttnn.TILE_LAYOUT, device=device)
    in_l1 = ttnn.to_memory_config(in_dram, ttnn.L1_MEMORY_CONFIG)
    whole = torch.equal(ttnn.to_torch(in_l1), values)
    print(f"grid {grid.x}x{grid.y}, {device.dram_grid_size().x} banks, whole {whole}")
    ttnn.close_device(device)
