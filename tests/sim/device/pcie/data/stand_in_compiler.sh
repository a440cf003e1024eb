#!/usr/bin/env bash
# Stands in for the current release's sfpi, which no registry has. It "builds" firmware by copying the wheel's own
# from $BUILT_FIRMWARE.
set -euo pipefail

output=
while (($# > 0)); do
    case $1 in
        --version) echo "stand-in for $BUILT_FIRMWARE" && exit ;;
        -o) output=$2 ;;
        -MF) dependencies=$2 ;;
    esac
    shift
done

core=$(basename "$(dirname "$output")")
if [[ $output == *.elf ]]; then cp "$BUILT_FIRMWARE/$core/$core.elf" "$output"; else touch "$output"; fi
[[ ! -v dependencies ]] || echo "$output: $0" >"$dependencies"
