"""Raises each fitted constant by a tenth, and prints how far the score moves. See docs/fitted-constants.md.

    fitted_constants.py PROGRAM SILICON_FOLDER

A whole number rises by at least one. Maps and patterns, which have no tenth, are left out.
"""

import json
import re
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PROGRAM, SILICON = sys.argv[1], Path(sys.argv[2])
SCENARIOS = Path(__file__).resolve().parents[2] / "scenarios"
NOT_QUANTITIES = ("dateline_column", "channel_block_bytes")
FITTED_TO_OPS = ("batch_bytes", "fetch_miss_cycles", "prefetch_cycles")


def fitted_constants(chip: str) -> Iterator[tuple[str, str, str, str]]:
    """Each one's table, key, value and the data that it is scored on."""
    table = ""
    for line in (SCENARIOS / "chips" / f"{chip}.toml").read_text().splitlines():
        if line.startswith("["):
            table = line[1 : line.index("]")]
        found = re.match(r"(\w+) = (.*?) +#.*fitted", line)
        if found and found[1] not in NOT_QUANTITIES:
            data = "Foundry" if "firmware_before" in table else "ops" if found[1] in FITTED_TO_OPS else "tables"
            yield table.split(".")[-1], found[1], found[2], data


def raised(key: str, value: str) -> str:
    """A share cannot pass 1, so it falls instead."""

    def one(number: re.Match[str]) -> str:
        if key.endswith("_share"):
            return f"{0.9 * float(number[0]):.4}"
        if "." in number[0] or key.endswith("_ns"):
            return f"{1.1 * float(number[0]):.5}"
        return str(max(round(1.1 * int(number[0])), int(number[0]) + 1))

    return re.sub(r"[\d.]+", one, value)


def errors(chip: str, data: str, settings: list[str]) -> list[float]:
    def result(*words: str | Path) -> dict:
        command = [PROGRAM, *words, *settings, "--json", "-"]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)

    if data == "Foundry":
        checked = result("check", SCENARIOS / "silicon/foundry")["expectations"]
        return [row["error"] for row in checked if "error" in row and "known_error" not in row]
    folders = ["ops"] if data == "ops" else ["tables", "traces"]
    part = [] if data == "ops" else ["--sample", "16", "--most-mib", "2"]
    rows = [row for name in folders for row in result("score", SILICON / name, "--only", f"{chip}:", *part)["rows"]]
    return [row["predicted_cycles"] / row["measured_cycles"] - 1 for row in rows if row.get("scored", True)]


def main() -> None:
    print("| Chip | Constant | Value | Scored on | Mean error, points | The row that moves most |")
    print("|---|---|--:|---|--:|--:|")
    for chip in ("blackhole", "wormhole"):
        before: dict[str, list[float]] = {}
        for table, key, value, data in fitted_constants(chip):
            if data not in before:
                before[data] = errors(chip, data, [])
            after = errors(chip, data, ["--set", f"chip.{table}.{key}={raised(key, value)}"])
            change = statistics.mean(map(abs, after)) - statistics.mean(map(abs, before[data]))
            most = max(abs((1 + new) / (1 + old) - 1) for old, new in zip(before[data], after, strict=True))
            print(
                f"| {chip.title()} | `{table}.{key}` | {value} | {data} | {100 * change:+.2f} | {most:.0%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
