"""Classifies a 224 x 224 picture with ResNet-18 in ordinary ttnn, and exits 1 if PyTorch disagrees.

stripesim exec -- build/ttnn/bin/python scenarios/ttnn/resnet18.py
"""

import argparse
import sys
from dataclasses import dataclass

import torch
import torch.nn.functional as F
import ttnn
from huggingface_hub import hf_hub_download
from model_parts import ARITHMETIC, Linear, agrees, from_hub
from safetensors.torch import load_file

MODEL = "timm/resnet18.a1_in1k"
SIDE = 224
# Each block's name and stride.
BLOCKS = [(f"layer{stage}.{n}", 2 if stage > 1 and n == 0 else 1) for stage in (1, 2, 3, 4) for n in (0, 1)]
NORM_EPSILON = 1e-5

Weights = dict[str, torch.Tensor]


def norm_of(conv: str) -> str:
    return conv.replace("conv", "bn").replace("downsample.0", "downsample.1")


def classify_in_torch(weights: Weights, picture: torch.Tensor) -> torch.Tensor:
    def conv(name: str, x: torch.Tensor, stride: int = 1) -> torch.Tensor:
        kernel = weights[f"{name}.weight"]
        norm = {part: weights[f"{norm_of(name)}.{part}"] for part in ("running_mean", "running_var", "weight", "bias")}
        return F.batch_norm(F.conv2d(x, kernel, stride=stride, padding=kernel.shape[2] // 2), **norm, eps=NORM_EPSILON)

    x = F.max_pool2d(conv("conv1", picture, 2).relu(), 3, stride=2, padding=1)
    for block, stride in BLOCKS:
        shortcut = x if stride == 1 else conv(f"{block}.downsample.0", x, stride)
        x = (conv(f"{block}.conv2", conv(f"{block}.conv1", x, stride).relu()) + shortcut).relu()
    return F.linear(x.mean((2, 3)), weights["fc.weight"], weights["fc.bias"]).flatten()


@dataclass
class Features:
    """A square map as ttnn's convolutions take it: a row of channels for each pixel."""

    pixels: ttnn.Tensor
    side: int


def convolve(
    weights: Weights, name: str, x: Features, device: ttnn.Device, stride: int = 1, activation: str = ""
) -> Features:
    """The batch norm that follows is folded into the kernel and the bias."""
    norm = norm_of(name)
    gain = weights[f"{norm}.weight"] * (weights[f"{norm}.running_var"] + NORM_EPSILON).rsqrt()
    kernel = weights[f"{name}.weight"] * gain.reshape(-1, 1, 1, 1)
    bias = weights[f"{norm}.bias"] - weights[f"{norm}.running_mean"] * gain
    out_channels, in_channels, size, _ = kernel.shape
    pixels = ttnn.conv2d(
        input_tensor=x.pixels,
        weight_tensor=ttnn.from_torch(kernel, ttnn.bfloat16),
        bias_tensor=ttnn.from_torch(bias.reshape(1, 1, 1, -1), ttnn.bfloat16),
        device=device,
        in_channels=in_channels,
        out_channels=out_channels,
        batch_size=1,
        input_height=x.side,
        input_width=x.side,
        kernel_size=(size, size),
        stride=(stride, stride),
        padding=(size // 2, size // 2),
        conv_config=ttnn.Conv2dConfig(activation=activation),
        compute_config=ARITHMETIC,
    )
    # From an interleaved input, the next convolution chooses its own sharding.
    return Features(ttnn.to_memory_config(pixels, ttnn.L1_MEMORY_CONFIG), x.side // stride)


def pool(x: Features) -> Features:
    shape = {"batch_size": 1, "input_h": x.side, "input_w": x.side, "channels": x.pixels.shape[3]}
    rows = ttnn.to_layout(x.pixels, ttnn.ROW_MAJOR_LAYOUT)
    pixels = ttnn.max_pool2d(rows, **shape, kernel_size=[3, 3], stride=[2, 2], padding=[1, 1], dilation=[1, 1])
    return Features(ttnn.to_layout(ttnn.to_memory_config(pixels, ttnn.L1_MEMORY_CONFIG), ttnn.TILE_LAYOUT), x.side // 2)


def classify(weights: Weights, picture: torch.Tensor, device: ttnn.Device) -> torch.Tensor:
    x = Features(ttnn.from_torch(picture.permute(0, 2, 3, 1).reshape(1, 1, SIDE * SIDE, 3), ttnn.bfloat16), SIDE)
    x = pool(convolve(weights, "conv1", x, device, 2, "relu"))
    for block, stride in BLOCKS:
        shortcut = x if stride == 1 else convolve(weights, f"{block}.downsample.0", x, device, stride)
        x = convolve(weights, f"{block}.conv1", x, device, stride, "relu")
        x = convolve(weights, f"{block}.conv2", x, device)
        x.pixels = ttnn.add(x.pixels, shortcut.pixels, activations=[ttnn.UnaryWithParam(ttnn.UnaryOpType.RELU)])
    mean = ttnn.mean(x.pixels, dim=2, keepdim=True)
    return ttnn.to_torch(Linear(weights["fc.weight"].T, weights["fc.bias"], device)(mean)).flatten()


def make_picture(seed: int) -> torch.Tensor:
    """Coloured noise with detail at every scale, about as widely spread as a normalised photograph."""
    torch.manual_seed(seed)
    octaves = [F.interpolate(torch.randn(1, 3, 2**n, 2**n), SIDE, mode="bicubic") for n in range(1, 8)]
    return torch.stack(octaves).sum(0) / len(octaves) ** 0.5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0, help="of the picture, which is noise")
    options = parser.parse_args()

    weights = load_file(from_hub(lambda name: hf_hub_download(name, "model.safetensors"), MODEL))
    picture = make_picture(options.seed)
    expected = classify_in_torch(weights, picture)

    device = ttnn.open_device(device_id=0, l1_small_size=32768)
    found = classify(weights, picture, device)
    ttnn.close_device(device)
    print(f"The ImageNet class is {int(found.argmax())}; PyTorch's is {int(expected.argmax())}")
    return 0 if agrees("The logits", found, expected) else 1


if __name__ == "__main__":
    sys.exit(main())
