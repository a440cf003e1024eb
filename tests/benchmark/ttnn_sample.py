"""Runs a seeded sample of tt-metal's own unit tests of ops under `stripesim exec`. See docs/exec.md.

Each op folder gets a share of the sample by its number of test functions. A draw is one of its functions that takes
a single device, with one of that function's cases. A case that skips itself is replaced by the folder's next draw.
This file is also the pytest plug-in that lists the cases and picks one.
"""

import argparse
import collections
import concurrent.futures
import itertools
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

OPS = "tests/ttnn/unit_tests/operations"
LEAST_OF_A_FOLDER = 5
LISTING, CHOICE, OUTCOME = "SAMPLE_LISTING", "SAMPLE_CHOICE", "SAMPLE_OUTCOME"

Draw = tuple[str, int]


def pytest_collection_modifyitems(items: list[Any]) -> None:
    if CHOICE in os.environ:
        items[:] = [items[int(os.environ[CHOICE])]]
    else:
        cases = collections.Counter(item.nodeid.split("[")[0] for item in items if "device" in item.fixturenames)
        Path(os.environ[LISTING]).write_text(json.dumps(cases))


def pytest_runtest_logreport(report: Any) -> None:
    if report.when == "call" or not report.passed:
        Path(os.environ[OUTCOME]).write_text(report.outcome)


def run_pytest(options: argparse.Namespace, log: Path, arguments: list[str], variables: dict[str, str]) -> int:
    # A limit on processor time does not depend on what else the machine is doing.
    command = ["prlimit", f"--cpu={options.seconds}", options.stripesim, "exec", "--chip", options.chip, "--"]
    command += [sys.executable, "-m", "pytest", "-p", Path(__file__).stem, "-q", "--timeout=0", "--tb=short"]
    command += ["-o", "addopts=--import-mode=importlib", "-s", *arguments]
    paths = [str(Path(__file__).resolve().parent), str(options.tt_metal), os.environ.get("PYTHONPATH", "")]
    with log.open("w") as output, tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | variables | {"PYTHONPATH": os.pathsep.join(paths), "TMPDIR": scratch}
        return subprocess.call(command, cwd=options.tt_metal, env=environment, stdout=output, stderr=output)


def list_cases(options: argparse.Namespace) -> dict[str, dict[str, int]]:
    """By folder, each function's number of cases. Those in ccl need several chips."""
    listing = options.logs / "listing.json"
    arguments = ["--collect-only", "-q", "--continue-on-collection-errors", OPS, f"--ignore={OPS}/ccl"]
    run_pytest(options, options.logs / "listing.log", arguments, {LISTING: str(listing)})
    folders: dict[str, dict[str, int]] = collections.defaultdict(dict)
    for function, cases in sorted(json.loads(listing.read_text()).items()):
        folders[os.path.dirname(function)][function] = cases
    return folders


def shares(folders: dict[str, dict[str, int]], size: int) -> dict[str, int]:
    counts = {folder: min(LEAST_OF_A_FOLDER, sum(functions.values())) for folder, functions in folders.items()}
    while sum(counts.values()) < size:
        open_folders = [folder for folder in folders if counts[folder] < sum(folders[folder].values())]
        counts[min(open_folders, key=lambda folder: counts[folder] / len(folders[folder]))] += 1
    return counts


def draws(functions: dict[str, int], seed: str) -> Iterator[Draw]:
    """Every function comes once before any comes again."""
    chance = random.Random(seed)
    left = {name: chance.sample(range(cases), cases) for name, cases in functions.items()}
    order = chance.sample(list(left), len(left))
    while any(left.values()):
        yield from ((name, left[name].pop()) for name in order if left[name])


def outcome_of(options: argparse.Namespace, draw: Draw) -> str:
    function, case = draw
    stem = f"{Path(function).name.replace('.py::', '.')}.{case}"
    record = options.logs / f"{stem}.outcome"
    if not record.exists():
        reported = options.logs / f"{stem}.reported"
        reported.write_text("failed")
        variables = {CHOICE: str(case), OUTCOME: str(reported)}
        status = run_pytest(options, options.logs / f"{stem}.log", [function], variables)
        killed = status in (-signal.SIGKILL, 128 + signal.SIGKILL)
        record.write_text("out of time" if killed else "failed" if status != 0 else reported.read_text())
        reported.unlink()
        print(f"{record.read_text()}: {stem}", flush=True)
    return record.read_text()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tt_metal", type=Path, help="a checkout of tt-metal")
    parser.add_argument("logs", type=Path, help="where each case's log and outcome go; those there are not run again")
    parser.add_argument("--stripesim", type=Path, default=Path("build/stripesim"))
    parser.add_argument("--chip", default="n150")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=300, help="of processor time, for each process of a case")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    for name in ("tt_metal", "logs", "stripesim"):
        setattr(options, name, getattr(options, name).resolve())
    options.logs.mkdir(parents=True, exist_ok=True)

    folders = list_cases(options)
    wanted = shares(folders, options.size)
    streams = {folder: draws(functions, options.seed + folder) for folder, functions in folders.items()}
    tally: dict[str, collections.Counter[str]] = {folder: collections.Counter() for folder in folders}
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        while batch := [draw for folder in folders for draw in itertools.islice(streams[folder], wanted[folder])]:
            random.Random(options.seed).shuffle(batch)
            for (function, _), outcome in zip(
                batch, pool.map(lambda draw: outcome_of(options, draw), batch), strict=True
            ):
                tally[os.path.dirname(function)][outcome] += 1
                wanted[os.path.dirname(function)] -= outcome != "skipped"
    for folder, outcomes in [*tally.items(), ("all", sum(tally.values(), collections.Counter()))]:
        print(folder.removeprefix(OPS + "/"), dict(outcomes))


if __name__ == "__main__":
    main()
