#!/usr/bin/env bash
# usage: scripts/bench editor [NODES]
# Prints what the editor costs: opening a sample, a frame of a drag, a finished edit, and idling.
# COPRA_BIN names a copra that is already built, with the editor and the shooter beside it.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

n=${1:-10000}
[[ $n =~ ^[1-9][0-9]*$ ]] || { echo "usage: scripts/bench editor [NODES]" >&2 && exit 2; }
if [[ -z ${COPRA_BIN:-} ]]; then
    need_packages "${build_packages[@]}" "${drawing_packages[@]}" "${window_packages[@]}" xvfb python3
    build --release >&2
fi
exec python3 "$root/scripts/bench_editor.py" "${COPRA_BIN:-$target/release/copra}" "$root/games/shooter" "$n"
