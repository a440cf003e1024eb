"""Runs ttnn's ops, and holds each to PyTorch as closely as ttnn's own unit tests do.

    ops.py [GROUP | GROUP/CASE ...]

It prints a line for each case, and exits 1 if any disagrees.
"""

import sys
import zlib

import torch
import torch.nn.functional as F
import ttnn

BF16, BFP8, BFP4, FP32 = ttnn.bfloat16, ttnn.bfloat8_b, ttnn.bfloat4_b, ttnn.float32
TILE, ROWS = ttnn.TILE_LAYOUT, ttnn.ROW_MAJOR_LAYOUT
DRAM, L1 = ttnn.DRAM_MEMORY_CONFIG, ttnn.L1_MEMORY_CONFIG
Fidelity, Strategy = ttnn.MathFidelity, ttnn.ShardStrategy
EXACT = None

device = ttnn.open_device(device_id=0, l1_small_size=16384)


def rand(*shape):
    return torch.randn(*shape).bfloat16().float()


def put(values, dtype=BF16, layout=TILE, memory=DRAM):
    return ttnn.from_torch(values, dtype=dtype, layout=layout, device=device, memory_config=memory)


def sharded(shape, x, y, strategy):
    return ttnn.create_sharded_memory_config(shape, ttnn.CoreGrid(x=x, y=y), strategy)


def compute(fidelity, fp32=False, l1_acc=False):
    return ttnn.WormholeComputeKernelConfig(
        math_fidelity=fidelity, math_approx_mode=False, fp32_dest_acc_en=fp32, packer_l1_acc=l1_acc
    )


# Each group yields its cases: a name, a function that runs it, PyTorch's result, and the least correlation.
def elementwise():
    a, b, row, column = rand(64, 96), rand(64, 96), rand(1, 96), rand(64, 1)
    yield "relu", lambda: ttnn.relu(put(a)), a.relu(), EXACT
    yield "exp", lambda: ttnn.exp(put(a)), a.exp(), 0.9998
    yield "gelu", lambda: ttnn.gelu(put(a, memory=L1)), F.gelu(a), 0.9996
    yield "add", lambda: ttnn.add(put(a), put(b)), a + b, 0.9999
    yield "multiply row", lambda: ttnn.mul(put(a), put(row)), a * row, 0.9999
    yield "subtract column", lambda: ttnn.sub(put(a), put(column)), a - column, 0.9999
    yield "add float32", lambda: ttnn.add(put(a, FP32), put(b, FP32)), a + b, EXACT
    whole = torch.randint(-(2**30), 2**30, (32, 64), dtype=torch.int32)
    yield "add int32", lambda: ttnn.add(put(whole, ttnn.int32), put(whole, ttnn.int32)), 2 * whole, EXACT


def formats():
    a = rand(64, 96)
    counts = torch.randint(0, 256, (64, 96)).float()
    yield "typecast to float32", lambda: ttnn.typecast(put(a), FP32), a, EXACT
    yield "typecast to bfloat8_b", lambda: ttnn.typecast(put(a), BFP8), a, 0.9999
    yield "typecast to uint16", lambda: ttnn.typecast(put(counts), ttnn.uint16), counts, EXACT
    odd, one_core = rand(6, 13), ttnn.CoreRangeSet({ttnn.CoreRange(ttnn.CoreCoord(0, 0), ttnn.CoreCoord(0, 0))})
    spec = ttnn.ShardSpec(one_core, [6, 13], ttnn.ShardOrientation.ROW_MAJOR)
    shard = ttnn.MemoryConfig(ttnn.TensorMemoryLayout.HEIGHT_SHARDED, ttnn.BufferType.L1, spec)
    for name, memory in (("DRAM", DRAM), ("L1", L1), ("a shard", shard)):
        yield f"half words in {name}", lambda memory=memory: put(odd, layout=ROWS, memory=memory), odd, EXACT
    yield "half a word", lambda: put(odd[:, :1], layout=ROWS), odd[:, :1], EXACT
    yield "tilize", lambda: ttnn.tilize(put(a, layout=ROWS)), a, EXACT
    yield "untilize", lambda: ttnn.untilize(put(a)), a, EXACT


def movement():
    a, b = rand(2, 3, 64, 96), rand(2, 3, 64, 32)
    yield "transpose", lambda: ttnn.transpose(put(a), 2, 3), a.transpose(2, 3), EXACT
    yield "permute", lambda: ttnn.permute(put(a), (2, 0, 1, 3)), a.permute(2, 0, 1, 3), EXACT
    yield "slice", lambda: put(a)[:, 1:, 32:, :64], a[:, 1:, 32:, :64], EXACT
    yield "concat", lambda: ttnn.concat([put(a), put(b)], 3), torch.cat([a, b], 3), EXACT
    # Its spare cores get no runtime arguments, and must not take the last op's.
    yield "reshape", lambda: ttnn.reshape(put(b[0, :2, :1]), (2, 32)), b[0, :2, 0], EXACT
    margins = [(0, 0), (0, 1), (0, 4), (0, 32)]
    yield "pad", lambda: ttnn.pad(put(a, layout=ROWS), margins, 7), F.pad(a, (0, 32, 0, 4, 0, 1), value=7), EXACT
    table, ids = rand(100, 64), torch.randint(0, 100, (2, 32))
    yield "embedding", lambda: ttnn.embedding(put(ids, ttnn.uint32, ROWS), put(table, layout=ROWS)), table[ids], EXACT


def shards():
    a, b = rand(1, 1, 128, 128), rand(1, 1, 128, 128)
    tall, blocks = sharded(a.shape, 4, 1, Strategy.HEIGHT), sharded(a.shape, 2, 2, Strategy.BLOCK)
    yield "to blocks", lambda: ttnn.to_memory_config(put(a), blocks), a, EXACT
    yield "reshard", lambda: ttnn.reshard(put(a, memory=tall), blocks), a, EXACT
    yield "to interleaved", lambda: ttnn.to_memory_config(put(a, memory=tall), L1), a, EXACT
    yield "add", lambda: ttnn.add(put(a, memory=tall), put(b, memory=tall), memory_config=tall), a + b, 0.9999


def reductions():
    a, gain, bias = rand(1, 2, 64, 128), rand(1, 128), rand(1, 128)
    yield "sum", lambda: ttnn.sum(put(a), -1, keepdim=True), a.sum(-1, keepdim=True), 0.999
    yield "max", lambda: ttnn.max(put(a), -2, keepdim=True), a.amax(-2, keepdim=True), EXACT
    yield "softmax", lambda: ttnn.softmax(put(a), -1), a.softmax(-1), 0.997
    taller = rand(1, 2, 256, 128)
    yield "softmax again, on more cores", lambda: ttnn.softmax(put(taller), -1), taller.softmax(-1), 0.997
    normed = F.layer_norm(a, (128,), gain[0], bias[0])
    yield "layer norm", lambda: ttnn.layer_norm(put(a), weight=put(gain), bias=put(bias)), normed, 0.9998
    normed = a * a.square().mean(-1, keepdim=True).rsqrt() * gain
    yield "RMS norm", lambda: ttnn.rms_norm(put(a), weight=put(gain)), normed, 0.9998


def matmuls():
    a, b, bias = rand(128, 256), rand(256, 128), rand(1, 128)
    blocks = {"in0_block_w": 2, "out_subblock_h": 1, "out_subblock_w": 2, "fused_activation": None}
    two_d = ttnn.MatmulMultiCoreReuseMultiCastProgramConfig(
        compute_with_storage_grid_size=(2, 2), per_core_M=2, per_core_N=2, transpose_mcast=False, **blocks
    )
    one_d = ttnn.MatmulMultiCoreReuseMultiCast1DProgramConfig(
        compute_with_storage_grid_size=(2, 1), per_core_M=4, per_core_N=2, fuse_batch=True, mcast_in0=True, **blocks
    )
    for name, dtype, program, config, least in [
        ("2D HiFi4 fp32", BF16, two_d, compute(Fidelity.HiFi4, fp32=True), 0.9999),
        ("2D HiFi2 bfloat8_b", BFP8, two_d, compute(Fidelity.HiFi2, l1_acc=True), 0.999),
        ("1D LoFi bfloat4_b", BFP4, one_d, compute(Fidelity.LoFi), 0.99),
    ]:

        def run(dtype=dtype, program=program, config=config):
            return ttnn.matmul(put(a), put(b, dtype), program_config=program, compute_kernel_config=config)

        yield name, run, a @ b, least

    def linear():
        return ttnn.linear(put(a), put(b), bias=put(bias), compute_kernel_config=compute(Fidelity.HiFi3))

    yield "linear HiFi3", linear, a @ b + bias, 0.999

    banks = device.dram_grid_size().x
    x, w = rand(1, 1, 32, 256), rand(1, 1, 256, 768)

    def dram_sharded():
        grid = ttnn.CoreRangeSet({ttnn.CoreRange(ttnn.CoreCoord(0, 0), ttnn.CoreCoord(banks - 1, 0))})
        spec = ttnn.ShardSpec(grid, [256, 768 // banks], ttnn.ShardOrientation.ROW_MAJOR)
        weights = ttnn.MemoryConfig(ttnn.TensorMemoryLayout.WIDTH_SHARDED, ttnn.BufferType.DRAM, spec)
        return ttnn.matmul(
            put(x, memory=sharded(x.shape, 4, 1, Strategy.WIDTH)),
            put(w, BFP8, memory=weights),
            program_config=ttnn.MatmulMultiCoreReuseMultiCastDRAMShardedProgramConfig(
                in0_block_w=2, per_core_M=1, per_core_N=6, fused_activation=None
            ),
            memory_config=ttnn.L1_WIDTH_SHARDED_MEMORY_CONFIG,
            compute_kernel_config=compute(Fidelity.HiFi2, l1_acc=True),
        )

    yield "DRAM-sharded", dram_sharded, x @ w, 0.999


def windows():
    image, weights, bias = rand(1, 32, 16, 16), rand(32, 32, 3, 3), rand(32)

    def flat(values):
        return values.permute(0, 2, 3, 1).reshape(1, 1, -1, values.shape[1])

    def conv():
        return ttnn.conv2d(
            input_tensor=put(flat(image), layout=ROWS),
            weight_tensor=ttnn.from_torch(weights, BF16),
            bias_tensor=ttnn.from_torch(bias.reshape(1, 1, 1, -1), BF16),
            device=device,
            in_channels=32,
            out_channels=32,
            batch_size=1,
            input_height=16,
            input_width=16,
            kernel_size=(3, 3),
            stride=(1, 1),
            padding=(1, 1),
        )

    def pool(op, **more):
        shape = {"batch_size": 1, "input_h": 16, "input_w": 16, "channels": 32}
        return op(put(flat(image), layout=ROWS), kernel_size=[2, 2], stride=[2, 2], padding=[0, 0], **shape, **more)

    yield "conv2d", conv, flat(F.conv2d(image, weights, bias, padding=1)), 0.997
    yield "max pool", lambda: pool(ttnn.max_pool2d, dilation=[1, 1]), flat(F.max_pool2d(image, 2)), EXACT
    yield "average pool", lambda: pool(ttnn.avg_pool2d), flat(F.avg_pool2d(image, 2)), 0.999


def attention():
    q, k, v = (rand(1, 2, 128, 64) for _ in range(3))
    expected = F.scaled_dot_product_attention(q, k, v, is_causal=True)
    yield "causal", lambda: ttnn.transformer.scaled_dot_product_attention(put(q), put(k), put(v)), expected, 0.994


def disagreement(found, expected, least):
    if found.shape != expected.shape:
        return f"its shape is {tuple(found.shape)}"
    found, expected = found.double().flatten(), expected.double().flatten()
    if least is EXACT:
        wrong = int((found != expected).sum())
        return f"{wrong} of {len(found)} values differ" if wrong else None
    correlation = float(torch.corrcoef(torch.stack([found, expected]))[0, 1])
    # A correlation says nothing of scale.
    scale = float(found.norm() / expected.norm())
    return None if correlation >= least and 0.9 < scale < 1.1 else f"PCC {correlation:.5f}, scale {scale:.3f}"


failures = 0
for group in (elementwise, formats, movement, shards, reductions, matmuls, windows, attention):
    torch.manual_seed(0)
    for case, run, expected, least in group():
        name = f"{group.__name__}/{case}"
        if len(sys.argv) == 1 or {name, group.__name__} & set(sys.argv):
            found = ttnn.to_torch(run())
            problem = disagreement(found, expected, least)
            print(f"{name}: {problem or 'agrees'}, checksum {zlib.crc32(found.double().contiguous().numpy())}")
            failures += problem is not None
ttnn.close_device(device)
sys.exit(failures > 0)
