"""Opens the device with the current ttnn, and moves tensors. Takes an empty folder and the name of a firmware."""

import importlib.util
import os
import sys
from pathlib import Path

import torch

root, firmware = Path(sys.argv[1]), sys.argv[2]
package = Path(importlib.util.find_spec("ttnn").origin).parent
compiler = root / "runtime/sfpi/compiler/bin/riscv-tt-elf-g++"
compiler.parent.mkdir(parents=True)
compiler.symlink_to(Path(__file__).resolve().with_name("stand_in_compiler.sh"))
for part in ("tt_metal", "ttnn", "runtime/hw"):
    (root / part).symlink_to(package / part)
os.environ["TT_METAL_RUNTIME_ROOT"] = str(root)
os.environ["BUILT_FIRMWARE"] = str(package / "tt_metal/pre-compiled" / firmware)

import ttnn  # noqa: E402

device = ttnn.open_device(device_id=0)
grid = device.compute_with_storage_grid_size()
print(f"grid {grid.x} x {grid.y}, {device.dram_grid_size().x} banks")

# More tiles than there are banks of either kind. Both tensors are written before either is read.
torch.manual_seed(0)
memories = {"DRAM": ttnn.DRAM_MEMORY_CONFIG, "L1": ttnn.L1_MEMORY_CONFIG}
written = {name: torch.randn(512, 512, dtype=torch.bfloat16) for name in memories}
tensors = {
    name: ttnn.to_device(ttnn.from_torch(written[name], layout=ttnn.TILE_LAYOUT), device, memory_config=memory)
    for name, memory in memories.items()
}
for name, tensor in tensors.items():
    print(name, "matches" if torch.equal(ttnn.to_torch(tensor), written[name]) else "differs")
ttnn.close_device(device)
