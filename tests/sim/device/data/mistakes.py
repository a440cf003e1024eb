"""Launches the kernels of mistakes/ once for each mistake that is named. "none" is their corrected twin."""

import sys
from pathlib import Path

import torch
import ttnn

TILES = 4
KERNELS = Path(__file__).with_suffix("")
# Each CB's format and tile size: the input, a second input, and the output.
FORMATS = {0: (ttnn.bfloat16, 2048), 1: (ttnn.float32, 4096), 16: (ttnn.bfloat16, 2048)}

device = ttnn.open_device(device_id=0)
source, target = (
    ttnn.from_torch(torch.ones(TILES, 32, 32), ttnn.bfloat16, layout=ttnn.TILE_LAYOUT, device=device) for _ in "ab"
)
core = ttnn.CoreRangeSet([ttnn.CoreRange(ttnn.CoreCoord(0, 0), ttnn.CoreCoord(0, 0))])
cbs = [
    ttnn.CBDescriptor(
        total_size=2 * size,
        core_ranges=core,
        format_descriptors=[ttnn.CBFormatDescriptor(buffer_index=index, data_format=kind, page_size=size)],
    )
    for index, (kind, size) in FORMATS.items()
]
names = (KERNELS / "mistakes.h").read_text().partition("{")[2].partition("}")[0].replace(",", " ").split()
for mistake in sys.argv[1:]:
    roles = {
        "reader.cpp": (ttnn.ReaderConfigDescriptor(), source),
        "writer.cpp": (ttnn.WriterConfigDescriptor(), target),
        "compute.cpp": (ttnn.ComputeConfigDescriptor(), target),
    }
    kernels = [
        ttnn.KernelDescriptor(
            kernel_source=str(KERNELS / name),
            core_ranges=core,
            compile_time_args=[TILES],
            runtime_args=[[[names.index(mistake), tensor.buffer_address()]]],
            config=config,
        )
        for name, (config, tensor) in roles.items()
    ]
    ttnn.generic_op([source, target], ttnn.ProgramDescriptor(kernels=kernels, semaphores=[], cbs=cbs))
ttnn.close_device(device)
