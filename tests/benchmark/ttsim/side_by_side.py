"""Times ttsim and stripesim on the same recorded host accesses. See docs/performance.md.

    side_by_side.py BUILD LIBTTSIM RECORDINGS [PROGRAM...] [--chip PRESET] [--rounds N] [--modes MODE...]

Each program of programs.py is recorded first, unless the folder RECORDINGS has it. A run that fails, or that reads
a byte that differs from the recording, ends the benchmark.
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
START_UP = "start_up"
PROGRAMS = [START_UP, "matmul", "add", "gelu", "softmax", "layer_norm", "movement", "encoder_layer"]
TTSIM = "ttsim"
MODES = {
    "timed": ["--no-reuse"],
    "timed-unchecked": ["--no-reuse", "--no-check"],
    "untimed": ["--untimed"],
    "untimed-unchecked": ["--untimed", "--no-check"],
}


class Seconds(NamedTuple):
    processor: float
    wall: float


def children_processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str | Path], **variables: Path) -> Seconds:
    processor, wall = children_processor_seconds(), time.monotonic()
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{done.stderr}{done.stdout}error: status {done.returncode} from {' '.join(map(str, command))}")
    return Seconds(children_processor_seconds() - processor, time.monotonic() - wall)


def measure(program: str, options: argparse.Namespace) -> dict[str, Seconds]:
    """The simulators take turns, so that a busy spell of the machine does not fall on one alone."""
    recording = options.recordings.resolve() / options.chip / program
    stripesim = [options.build / "stripesim", "exec", "--chip", options.chip]
    if not (recording / "events").exists():
        python = options.build / "ttnn/bin/python"
        recorder = [python, HERE / "record.py", recording, python, HERE / "programs.py", program]
        run([*stripesim, "--no-check", "--", *recorder])

    player = [options.build / "tests/benchmark/ttsim/stripesim_playback", recording]
    commands = {TTSIM: [*player, options.library.resolve()]}
    commands |= {mode: [*stripesim, "--protocol", "pcie", *MODES[mode], "--", *player] for mode in options.modes}
    rounds = [
        {name: run(command, TT_METAL_CACHE=recording / "kernels") for name, command in commands.items()}
        for _ in range(options.rounds)
    ]
    return {name: Seconds(*map(min, zip(*(each[name] for each in rounds), strict=True))) for name in commands}


def print_table(results: dict[str, dict[str, Seconds]], clock: str, modes: list[str]) -> None:
    def row(*cells: str) -> None:
        print("|", " | ".join(f"{cell:>18}" for cell in cells), "|")

    print(f"\nSeconds of {clock} time, and the speed as a multiple of ttsim's\n")
    row("program", TTSIM, *modes)
    row(*["--:"] * (2 + len(modes)))
    speeds = []
    for program, times in results.items():
        seconds = {name: getattr(each, clock) for name, each in times.items()}
        speed = {mode: seconds[TTSIM] / seconds[mode] for mode in modes}
        row(program, f"{seconds[TTSIM]:.2f}", *(f"{seconds[mode]:.2f} ({speed[mode]:.2f}x)" for mode in modes))
        if program != START_UP:
            speeds.append(speed)
    if speeds:
        row("geometric mean", "", *(f"{geometric_mean(speed[mode] for speed in speeds):.2f}x" for mode in modes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path, help="a build folder with the tests and ttnn")
    parser.add_argument("library", type=Path, help="ttsim's libttsim.so for the chip's architecture")
    parser.add_argument("recordings", type=Path)
    parser.add_argument("programs", nargs="*", default=PROGRAMS, help=", ".join(PROGRAMS))
    parser.add_argument("--chip", default="n150")
    parser.add_argument("--rounds", type=int, default=3, help="the fastest counts")
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES))
    options = parser.parse_args()

    results = {program: measure(program, options) for program in options.programs}
    for clock in Seconds._fields:
        print_table(results, clock, options.modes)
    print(f"\nEvery byte that was read back is as recorded. The means leave out {START_UP}.")


if __name__ == "__main__":
    main()
