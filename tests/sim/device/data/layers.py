"""Runs the same layer several times, each with its own values, at its own seeded place in DRAM.

    layers.py LAYERS [ROWS]

It prints a digest of each layer's output.
"""

import hashlib
import random
import sys

import torch
import ttnn

ROWS = int(sys.argv[2]) if len(sys.argv) > 2 else 64
WIDTH = 256

torch.manual_seed(0)
random.seed(0)
device = ttnn.open_device(device_id=0)
kept = []


def put(values, layout=ttnn.TILE_LAYOUT, dtype=ttnn.bfloat16):
    gap = ttnn.allocate_tensor_on_device(
        ttnn.Shape([32, 32 * random.randrange(1, 1000)]), ttnn.bfloat16, ttnn.TILE_LAYOUT, device
    )
    kept.extend([gap, ttnn.from_torch(values, dtype, layout=layout, device=device)])
    return kept[-1]


for _ in range(int(sys.argv[1])):
    tokens = put(torch.randint(512, (1, ROWS)), ttnn.ROW_MAJOR_LAYOUT, ttnn.uint32)
    x = ttnn.embedding(tokens, put(torch.randn(512, WIDTH), ttnn.ROW_MAJOR_LAYOUT), layout=ttnn.TILE_LAYOUT)
    x = ttnn.matmul(x, put(torch.randn(WIDTH, WIDTH)))
    x = ttnn.layer_norm(ttnn.add(x, put(torch.randn(1, ROWS, WIDTH))))
    print(hashlib.sha256(ttnn.to_torch(x).float().numpy()).hexdigest())
ttnn.close_device(device)
