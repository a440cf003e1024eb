"""The ttnn programs that are played to both simulators: `programs.py NAME`. Each fails unless it agrees with PyTorch.

Ops but softmax have ttnn's default configuration, and tensors are bfloat16 in DRAM.
"""

import sys

import torch
import torch.nn.functional as F
import ttnn

# The approximate one uses SFPLOADMACRO, which ttsim refuses.
EXACT_EXP = ttnn.WormholeComputeKernelConfig(math_fidelity=ttnn.MathFidelity.HiFi4, math_approx_mode=False)

torch.manual_seed(0)
device = ttnn.open_device(device_id=0)


def rand(*shape, scale=1.0):
    return (torch.randn(*shape) * scale).bfloat16().float()


def put(values, layout=ttnn.TILE_LAYOUT):
    return ttnn.from_torch(values, dtype=ttnn.bfloat16, layout=layout, device=device)


def start_up():
    """No launch: what every program pays to start the simulator and boot the firmware."""
    a = rand(32, 32)
    return put(a), a


def matmul():
    a, b = rand(512, 1024), rand(1024, 1024)
    return ttnn.matmul(put(a), put(b)), a @ b


def add():
    a, b = rand(2048, 2048), rand(2048, 2048)
    return ttnn.add(put(a), put(b)), a + b


def gelu():
    a = rand(2048, 1024)
    return ttnn.gelu(put(a)), F.gelu(a)


def softmax():
    a = rand(1, 8, 512, 512)
    return ttnn.softmax(put(a), dim=-1, compute_kernel_config=EXACT_EXP), a.softmax(-1)


def layer_norm():
    a, gain, bias = rand(4096, 512), rand(1, 512), rand(1, 512)
    return ttnn.layer_norm(put(a), weight=put(gain), bias=put(bias)), F.layer_norm(a, (512,), gain[0], bias[0])


def movement():
    a = rand(4, 32, 128, 128)
    tiled = ttnn.tilize(put(a, ttnn.ROW_MAJOR_LAYOUT))
    return ttnn.untilize(ttnn.transpose(ttnn.permute(tiled, (0, 2, 1, 3)), 2, 3)), a.permute(0, 2, 3, 1)


def encoder_layer():
    """One of MiniLM's size, at 128 tokens."""
    tokens, width, heads = 128, 384, 12
    x = rand(1, tokens, width)
    shapes = [(width, 3 * width), (width, width), (width, 4 * width), (4 * width, width)]
    qkv, out, up, down = (rand(*shape, scale=shape[0] ** -0.5) for shape in shapes)
    scale = (width // heads) ** -0.5

    q, k, v = (part.reshape(1, tokens, heads, -1).transpose(1, 2) for part in (x @ qkv).chunk(3, -1))
    mixed = ((q @ k.mT * scale).softmax(-1) @ v).transpose(1, 2).reshape(x.shape)
    attended = F.layer_norm(x + mixed @ out, (width,))
    expected = F.layer_norm(attended + F.gelu(attended @ up) @ down, (width,))

    x, qkv, out, up, down = map(put, (x, qkv, out, up, down))
    q, k, v = ttnn.transformer.split_query_key_value_and_split_heads(x @ qkv, num_heads=heads)
    mixed = ttnn.transformer.concatenate_heads(ttnn.softmax(q @ k * scale, dim=-1, compute_kernel_config=EXACT_EXP) @ v)
    attended = ttnn.layer_norm(x + mixed @ out)
    return ttnn.layer_norm(attended + ttnn.gelu(attended @ up) @ down), expected


result, expected = globals()[sys.argv[1]]()
found = ttnn.to_torch(result).float()
ttnn.close_device(device)
correlation = float(torch.corrcoef(torch.stack([found.flatten(), expected.flatten()]))[0, 1])
sys.exit(0 if correlation >= 0.99 else f"PCC {correlation:.4f} against PyTorch")
