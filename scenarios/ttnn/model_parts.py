"""What the examples of whole models share. Nothing here knows of stripesim."""

import os
import sys
from collections.abc import Callable
from typing import TypeVar

import torch
import ttnn

LEAST_CORRELATION = 0.99
# A correlation says nothing of scale.
MOST_SCALE_ERROR = 0.1
CANNOT_LOAD = 2

ARITHMETIC = ttnn.WormholeComputeKernelConfig(
    math_fidelity=ttnn.MathFidelity.HiFi2, math_approx_mode=False, fp32_dest_acc_en=True, packer_l1_acc=True
)

Loaded = TypeVar("Loaded")

# tt-metal forks to compile its kernels, and a tokenizer that has started threads warns of that.
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")


def from_hub(load: Callable[[str], Loaded], name: str) -> Loaded:
    try:
        return load(name)
    except OSError as error:
        print(f"Cannot load {name} from Hugging Face: {error}", file=sys.stderr)
        sys.exit(CANNOT_LOAD)


def tiles(values: torch.Tensor, device: ttnn.Device) -> ttnn.Tensor:
    return ttnn.from_torch(values.bfloat16().contiguous(), layout=ttnn.TILE_LAYOUT, device=device)


def embed(ids: torch.Tensor, table: torch.Tensor, device: ttnn.Device) -> ttnn.Tensor:
    rows = ttnn.from_torch(table.bfloat16(), device=device)
    return ttnn.embedding(ttnn.from_torch(ids, ttnn.uint32, device=device), rows, layout=ttnn.TILE_LAYOUT)


class Linear:
    """The weight has a row for each input."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None, device: ttnn.Device) -> None:
        self.weight = tiles(weight, device)
        self.bias = None if bias is None else tiles(bias.reshape(1, -1), device)
        self.grid = device.core_grid

    def __call__(self, x: ttnn.Tensor, activation: str | None = None) -> ttnn.Tensor:
        return ttnn.linear(
            x, self.weight, bias=self.bias, activation=activation, core_grid=self.grid, compute_kernel_config=ARITHMETIC
        )


class LayerNorm:
    def __init__(self, norm: torch.nn.LayerNorm, device: ttnn.Device) -> None:
        self.weight = tiles(norm.weight.reshape(1, -1), device)
        self.bias = tiles(norm.bias.reshape(1, -1), device)
        self.epsilon = norm.eps

    def __call__(self, x: ttnn.Tensor, residual: ttnn.Tensor | None = None) -> ttnn.Tensor:
        return ttnn.layer_norm(
            x, residual_input_tensor=residual, weight=self.weight, bias=self.bias, epsilon=self.epsilon
        )


def agrees(what: str, found: torch.Tensor, expected: torch.Tensor) -> bool:
    pair = torch.stack([found.double().flatten(), expected.double().flatten()])
    correlation = float(torch.corrcoef(pair)[0, 1])
    scale = float(pair[0].norm() / pair[1].norm())
    close = correlation >= LEAST_CORRELATION and abs(scale - 1) <= MOST_SCALE_ERROR
    print(f"{what} {'agree' if close else 'disagree'} with PyTorch's: PCC {correlation:.5f}, scale {scale:.3f}")
    return close
