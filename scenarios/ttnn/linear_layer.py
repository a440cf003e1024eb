"""One layer of a network in ordinary ttnn, with its tensors in DRAM and then in L1.

    stripesim exec --chip n150 -- build/ttnn/bin/python scenarios/ttnn/linear_layer.py

Nothing here knows of stripesim, which prints a line for each op: its time on the card, and what limits it.
"""

import sys

import torch
import ttnn

# bfloat16 keeps 8 bits, and ttnn's default fidelity drops a few more in each product.
TOLERANCE = 0.05


def main() -> int:
    torch.manual_seed(0)
    inputs = torch.randn(64, 256, dtype=torch.bfloat16)
    weights = torch.randn(256, 256, dtype=torch.bfloat16) / 16
    expected = torch.relu(inputs.float() @ weights.float())

    device = ttnn.open_device(device_id=0)
    errors = []
    for name, memory in (("DRAM", ttnn.DRAM_MEMORY_CONFIG), ("L1", ttnn.L1_MEMORY_CONFIG)):
        x = ttnn.from_torch(inputs, layout=ttnn.TILE_LAYOUT, device=device, memory_config=memory)
        w = ttnn.from_torch(weights, layout=ttnn.TILE_LAYOUT, device=device, memory_config=memory)
        y = ttnn.relu(ttnn.matmul(x, w, memory_config=memory), memory_config=memory)
        error = float((ttnn.to_torch(y).float() - expected).norm() / expected.norm())
        print(f"From {name}, the result differs from PyTorch's by {error:.2%}.", flush=True)
        errors.append(error)
    ttnn.close_device(device)
    return 0 if all(error < TOLERANCE for error in errors) else 1


if __name__ == "__main__":
    sys.exit(main())
