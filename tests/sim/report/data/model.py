"""Ops of both of ttnn's kinds, one of them within the program's own graph capture."""

import torch
import ttnn

device = ttnn.open_device(device_id=0)
x = ttnn.from_torch(torch.ones(60, 128), dtype=ttnn.bfloat16, layout=ttnn.TILE_LAYOUT, device=device)
w = ttnn.from_torch(torch.ones(128, 64), dtype=ttnn.bfloat8_b, layout=ttnn.TILE_LAYOUT, device=device)
fidelity = ttnn.WormholeComputeKernelConfig(math_fidelity=ttnn.MathFidelity.HiFi3)
y = ttnn.matmul(x, w, memory_config=ttnn.L1_MEMORY_CONFIG, compute_kernel_config=fidelity, core_grid=device.core_grid)
assert y.tensor_id is None
ttnn.graph.begin_graph_capture(ttnn.graph.RunMode.NORMAL)
ttnn.relu(y)
assert "ttnn::relu" in ttnn.graph.extract_calltrace(ttnn.graph.end_graph_capture())
ttnn.close_device(device)
