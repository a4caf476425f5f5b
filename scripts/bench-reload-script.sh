# `scripts/bench reload-script [N]`: from saving a one-line change in the TypeScript template to the
# first frame that shows it, over N edits. The game is asked for a frame every 16 ms, as a window would.
# shellcheck shell=bash
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
export LC_ALL=C
edits=${1:-15}
[[ $edits =~ ^[1-9][0-9]*$ ]] || { echo "usage: scripts/bench reload-script [N]" >&2 && exit 2; }

need_packages "${build_packages[@]}" "${drawing_packages[@]}"
[[ ${COPRA_BIN-} ]] || build --release >&2
copra=${COPRA_BIN:-$target/release/copra}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
game=$scratch/pong
"$copra" new "$game" --language ts >&2
coproc engine { XDG_DATA_HOME=$scratch "$copra" run "$game" --watch --headless --control 2>"$scratch/log"; }

ask() {
    echo "$1" >&"${engine[1]}"
    if ! read -r reply <&"${engine[0]}" || [[ $reply == '{"error"'* ]] || grep -q ^error "$scratch/log"; then
        cat "$scratch/log" >&2
        exit 1
    fi
}

# edit N: puts N into the score's text, and waits for a frame that shows it.
edit() {
    local saved=$EPOCHREALTIME
    sed -i -E "s/\`Score[0-9]* /\`Score$1 /" "$game/scripts/bricks.ts"
    until [[ $reply == *"Score$1 "* ]]; do
        sleep 0.016
        ask '{"type": "step", "frames": 1}'
        ask '{"type": "get", "node": "score", "property": "label.text"}'
    done
    awk -v saved="$saved" -v now="$EPOCHREALTIME" 'BEGIN { print (now - saved) * 1000 }'
}

ask '{"type": "step", "frames": 60}'
for ((n = 1; n <= edits; n++)); do edit "$n" >>"$scratch/times"; done
sort -g "$scratch/times" | awk -v n="$edits" '
    NR == int(n / 2) + 1 { median = $1 }
    END { printf "{\"peer\":\"copra\",\"workload\":\"reload-script\",\"n\":%d,\"total_ms\":%.0f,\"worst_ms\":%.0f}\n", n, median, $1 }'
