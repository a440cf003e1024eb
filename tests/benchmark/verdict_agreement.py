"""How often the verdict that needs no rerun agrees with `--explain`'s ranking. See docs/bottlenecks.md.

    verdict_agreement.py build/stripesim [--seed N] [--scenarios N] [--ops N --python build/ttnn/bin/python]

Scenarios are drawn from the shipped ones with random settings, and ttnn ops with random shapes and memories. Each
launch of an op is captured, and then explained like a scenario.
"""

import argparse
import json
import random
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
# A relief that saves within this share of the run of the best one ties with it.
TIE = 0.02
RELIEFS_OF_VERDICT = {"compute": ("unpack", "math", "pack"), "latency": ("latency", "cb-depth")}

Draw = tuple[str, dict[str, object]]


def chip(draw: random.Random) -> dict[str, object]:
    cards: list[dict[str, object]] = [
        {"chip.preset": "p150"},
        {"chip.preset": "p100"},
        {"chip.preset": "n150"},
        {"chip.preset": "p150", "chip.firmware": "'19.2'"},
        {"chip.preset": "p150", "chip.clock_mhz": 800},
    ]
    return draw.choices(cards, weights=[3, 1, 3, 1, 1])[0]


def copy(draw: random.Random) -> Draw:
    cores, page = draw.choice([1, 4, 8, 16, 32, 56]), draw.choice([64, 256, 1024, 2048, 4096])
    batch = draw.choice([1, 2, 4, 8])
    settings: dict[str, object] = {"cores": cores, "batch": batch, "cbs.0.page_size": page}
    settings["cbs.0.total_size"] = draw.choice([1, 2, 2]) * batch * page
    pages = cores * draw.choice([15, 16, 24, 27])
    for name in ("input", "output"):
        settings[f"buffers.{name}.type"] = draw.choice(["dram", "dram", "l1"])
        settings |= {f"buffers.{name}.page_size": page, f"buffers.{name}.pages": pages}
    return "scenarios/examples/copy.toml", settings


def movers(draw: random.Random) -> Draw:
    return "tests/sim/cli/data/movers.toml", {
        "movers": draw.choice([1, 3, 6, 12, 24]),
        "first_core": draw.randrange(30),
        "banks": draw.sample(range(7), draw.choice([1, 2, 4, 7])),
        "policy": draw.choice(["tt-metal", "tt-metal", "round-robin", "nearest"]),
        "bytes": draw.choice([64, 256, 1024, 2048, 4096]),
        "batch": draw.choice([1, 4, 16]),
        "batches": draw.choice([3, 6]),
        "work": draw.choice([0, 0, 0, 50, 300]),
        "mode": draw.choice([0, 0, 1]),
    }


def column_walk(draw: random.Random) -> Draw:
    return "scenarios/striping/column_walk.toml", {
        "map": draw.choice(["modulo", "xor", "padded"]),
        "cores": draw.choice([2, 8, 32]),
        "batch": draw.choice([1, 8]),
    }


def matmul_feed(draw: random.Random) -> Draw:
    return "scenarios/examples/matmul_feed.toml", {
        "side": draw.choice([2, 4, 6]),
        "block": draw.choice([1, 2]),
        "step_cycles": draw.choice([100, 500, 4000]),
        "echo": draw.choice([0, 1]),
    }


def sharded_reader(draw: random.Random) -> Draw:
    return "scenarios/examples/dram_sharded_reader.toml", {"blocks": 8, "block_pages": draw.choice([1, 2, 4])}


def other_example(draw: random.Random) -> Draw:
    name = draw.choice(["embedding", "interleaved_to_sharded", "reshard", "superpoint"])
    return f"scenarios/examples/{name}.toml", {}


def draw_scenario(draw: random.Random) -> list[str]:
    families: list[Callable[[random.Random], Draw]]
    families = [copy, movers, column_walk, matmul_feed, sharded_reader, other_example]
    file, settings = draw.choices(families, weights=[6, 6, 1, 2, 1, 2])[0](draw)
    return [str(ROOT / file), *(f"--set={key}={value}" for key, value in (chip(draw) | settings).items())]


def draw_op(draw: random.Random) -> str:
    """A line for scenarios/ttnn/run_calls.py."""
    rows, columns, inner = (32 * draw.choice(tiles) for tiles in ([2, 8, 16, 24], [4, 8, 16, 20], [4, 8, 16]))
    memory = f"ttnn.{draw.choice(['DRAM', 'DRAM', 'L1'])}_MEMORY_CONFIG"
    dtype = draw.choice(["bfloat16", "bfloat16", "bfloat8_b"])

    def tensor(height: int, width: int) -> str:
        return f"T((1, 1, {height}, {width}), ttnn.{dtype}, ttnn.TILE_LAYOUT, {memory})"

    a = tensor(rows, columns)
    plain = f"T((1, 1, {rows}, {columns}), ttnn.bfloat16, ttnn.ROW_MAJOR_LAYOUT, {memory})"
    matmul = f"ttnn.matmul({tensor(rows, inner)}, {tensor(inner, columns)})"
    calls = [f"ttnn.{name}({a})" for name in ("relu", "exp", "gelu", "sigmoid", "untilize", "clone", "layer_norm")]
    calls += [f"ttnn.add({a}, {a})", f"ttnn.mul({a}, {tensor(1, columns)})", matmul, matmul, f"ttnn.tilize({plain})"]
    calls += [f"ttnn.softmax({a}, -1)", f"ttnn.sum({a}, -1)", f"ttnn.transpose({a}, -2, -1)"]
    return draw.choice([*calls, f"ttnn.concat([{a}, {a}], -1)"])


def capture_ops(options: argparse.Namespace, draw: random.Random, folder: Path) -> list[list[str]]:
    for card, grid in (("p150", ["11", "10"]), ("n150", ["8", "8"])):
        calls = "".join(draw_op(draw) + "\n" for _ in range(options.ops // 2))
        command = [options.stripesim, "exec", "--chip", card, "--no-check", "--capture", str(folder / card), "--"]
        command += [options.python, str(ROOT / "scenarios/ttnn/run_calls.py"), *grid]
        subprocess.run(command, input=calls, text=True, check=True, stdout=subprocess.DEVNULL)
    return [[str(file)] for file in sorted(folder.glob("*/*.toml"))]


def shortfall(result: dict[str, Any]) -> float:
    """How much less the verdict's relief saves than the best one."""
    verdict = result["bottleneck"]["kind"]
    kinds = RELIEFS_OF_VERDICT.get(verdict, (verdict,))
    own = max((relief["gain"] for relief in result["relief"] if relief["kind"] in kinds), default=0.0)
    return float(result["relief"][0]["gain"] - own)


def measure(options: argparse.Namespace, name: str, cases: list[list[str]]) -> list[float]:
    shortfalls = []
    for case in cases:
        command = [options.stripesim, "run", *case, "--no-check", "--explain", "--json", "-"]
        # A run whose settings break the scenario's expectations exits 1, and still has a result.
        result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
        shortfalls.append(shortfall(result))
        if shortfalls[-1] > TIE:
            best = result["relief"][0]
            print(f"miss by {shortfalls[-1]:.1%}: {result['bottleneck']['kind']}, not {best['kind']}:", *case)
    report(name, shortfalls)
    return shortfalls


def report(name: str, shortfalls: list[float]) -> None:
    if shortfalls:
        first, tied = (sum(missed <= margin for missed in shortfalls) for margin in (0, TIE))
        print(f"{name}: of {len(shortfalls)}, {first} first and {tied} first or tied ({tied / len(shortfalls):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stripesim")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenarios", type=int, default=100)
    parser.add_argument("--ops", type=int, default=0)
    parser.add_argument("--python", default=str(ROOT / "build/ttnn/bin/python"))
    options = parser.parse_args()
    draw = random.Random(options.seed)
    shortfalls = measure(options, "Scenarios", [draw_scenario(draw) for _ in range(options.scenarios)])
    if options.ops > 0:
        with tempfile.TemporaryDirectory() as folder:
            launches = capture_ops(options, random.Random(options.seed), Path(folder))
            shortfalls += measure(options, "Launches of ttnn ops", launches)
        report("In all", shortfalls)


if __name__ == "__main__":
    main()
