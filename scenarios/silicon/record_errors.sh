#!/usr/bin/env bash
# Writes the error that each measured figure has now beside its tolerance, as `recorded_error`.
#     scenarios/silicon/record_errors.sh [PROGRAM [PATH...]]
set -euo pipefail
here=$(dirname "$0")
program=${1:-$here/../../build/stripesim}
paths=("${@:2}")

# A figure that has drifted fails the check, which is what this is for.
{ "$program" check "${paths[@]:-$here}" --json - || (($? == 1)); } | python3 -c '
import json, pathlib, re, sys

measured = [row for row in json.load(sys.stdin)["expectations"] if row.get("tolerance")]
for row in measured:
    if "error" not in row or (row["note"] and "recorded_error" not in row["note"]):
        sys.exit("{file}:{line}: nothing is recorded, since this run went wrong: {note}".format(**row))
for row in sorted(measured, key=lambda row: -row["line"]):
    file = pathlib.Path(row["file"])
    lines = file.read_text().splitlines(keepends=True)
    table, next_table, rest = "".join(lines[row["line"] :]).partition("\n[")
    table = re.sub(r"\nrecorded_error = .*", "", "\n" + table)
    table = re.sub(r"\ntolerance = .*", r"\g<0>\nrecorded_error = %.3f" % (round(row["error"], 3) + 0.0), table)
    file.write_text("".join(lines[: row["line"]]) + table[1:] + next_table + rest)
print(len(measured), "errors recorded.")
'
