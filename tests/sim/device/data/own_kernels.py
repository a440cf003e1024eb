"""Runs a user's kernels with ttnn.generic_op, on TILES tiles in DRAM, four by default, that count up from 0.

    own_kernels.py READER [WRITER COMPUTE]

It prints the first value of each tile of the output. The dataflow kernels get their tensor's address.
"""

import os
import sys

import torch
import ttnn

TILES = int(os.environ.get("TILES", "4"))
TILE_BYTES = 2048

device = ttnn.open_device(device_id=0)
counting = torch.arange(TILES, dtype=torch.bfloat16).reshape(TILES, 1, 1).repeat(1, 32, 32)
source = ttnn.from_torch(counting, layout=ttnn.TILE_LAYOUT, device=device)
target = ttnn.from_torch(torch.zeros_like(counting), layout=ttnn.TILE_LAYOUT, device=device)

core = ttnn.CoreRangeSet([ttnn.CoreRange(ttnn.CoreCoord(0, 0), ttnn.CoreCoord(0, 0))])
buffers = [
    ttnn.CBDescriptor(
        total_size=2 * TILE_BYTES,
        core_ranges=core,
        format_descriptors=[
            ttnn.CBFormatDescriptor(buffer_index=index, data_format=ttnn.bfloat16, page_size=TILE_BYTES)
        ],
    )
    for index in (0, 16)
]
roles = [
    (ttnn.ReaderConfigDescriptor(), [source.buffer_address()]),
    (ttnn.WriterConfigDescriptor(), [target.buffer_address()]),
    (ttnn.ComputeConfigDescriptor(), []),
]
kernels = [
    ttnn.KernelDescriptor(
        kernel_source=path, core_ranges=core, compile_time_args=[TILES], runtime_args=[[arguments]], config=config
    )
    for path, (config, arguments) in zip(sys.argv[1:], roles, strict=False)
]
print("launching")
output = ttnn.generic_op([source, target], ttnn.ProgramDescriptor(kernels=kernels, semaphores=[], cbs=buffers))
print("output", ttnn.to_torch(output)[:, 0, 0].tolist())
ttnn.close_device(device)
