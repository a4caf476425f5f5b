# `scripts/bench reload [N]`: from saving a one-line change in the shooter to the first frame with
# it, as the median of N edits. The shooter is built apart from the workspace, as a user's game is.
# shellcheck shell=bash
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
export LC_ALL=C
edits=${1:-15}
[[ $edits =~ ^[1-9][0-9]*$ ]] || { echo "usage: scripts/bench reload [N]" >&2 && exit 2; }

need_packages "${build_packages[@]}" "${drawing_packages[@]}"
build --release >&2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
game=$scratch/shooter
"$target/release/copra" new "$game" >&2
rm -r "$game"/{src,assets,tests}
cp -r "$root"/games/shooter/{src,assets,config.toml} "$game"
sed -i '/^copra-sdk = /{p;s/sdk/input/gp;s/input/locale/g}' "$game/Cargo.toml"

# The engine is given a cargo that notes when it starts and ends.
cat >"$scratch/cargo" <<'END'
#!/usr/bin/env bash
began=$EPOCHREALTIME
cargo "$@" || exit
echo "$began $EPOCHREALTIME" >"$(dirname "$0")/cargo-times"
END
chmod +x "$scratch/cargo"
coproc engine {
    CARGO=$scratch/cargo CARGO_TARGET_DIR=$target/bench-reload CARGO_INCREMENTAL=1 XDG_DATA_HOME=$scratch \
        "$target/release/copra" run "$game" --watch --headless --control 2>"$scratch/log"
}

ask() {
    echo "$1" >&"${engine[1]}"
    if ! read -r reply <&"${engine[0]}" || [[ $reply == '{"error"'* ]]; then
        cat "$scratch/log" >&2
        exit 1
    fi
}

# edit N: has the "quit" event report N rather than quit, and waits for a frame in which it does.
edit() {
    local saved=$EPOCHREALTIME shown=false
    sed -i -E "s/cx\.(quit\(|set_counter\(\"edit\").*/cx.set_counter(\"edit\", $1.0);/" "$game/src/lib.rs"
    until $shown; do
        sleep 0.016
        ask '{"type": "reloads"}'
        [[ $reply == *'"refused":0'* ]] || { cat "$scratch/log" >&2 && exit 1; }
        [[ $reply != *"\"taken\":$1"[,}]* ]] || shown=true
    done
    ask '{"type": "emit", "node": "", "name": "quit"}'
    ask '{"type": "step", "frames": 1}'
    ask '{"type": "counts"}'
    [[ $reply == *"\"shooter.edit\":$1.0"* ]] || { echo "error: the edit is not in the game" >&2 && exit 1; }
    awk -v saved="$saved" -v now="$EPOCHREALTIME" \
        '{ print (now - saved) * 1000, (now - saved - ($2 - $1)) * 1000 }' "$scratch/cargo-times"
}

ask '{"type": "step", "frames": 120}'
ask '{"type": "input", "input": {"type": "key", "key": "enter", "down": true}}'
ask '{"type": "input", "input": {"type": "key", "key": "enter", "down": false}}'
ask '{"type": "step", "frames": 300}'
for ((n = 1; n <= edits; n++)); do edit "$n" >>"$scratch/times"; done

median() {
    cut -d ' ' -f "$1" "$scratch/times" | sort -g | awk -v middle=$((edits / 2 + 1)) 'NR == middle { printf "%.0f", $1 }'
}
printf '{"peer":"copra","workload":"reload","n":%d,"total_ms":%s,"not_cargo_ms":%s}\n' "$edits" "$(median 1)" "$(median 2)"
