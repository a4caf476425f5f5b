# The workloads of scripts/bench that run in a browser. It is sourced, not run.
# shellcheck shell=bash disable=SC2154

# Leaves the workload's figure in $scratch/engine_ms.
measure_in_browser() {
    local game=(bench --set bench.workload=sprites --set "bench.n=$n")
    if [[ $workload == web-scripts ]]; then
        cp -R "$root/games/bench/scripted" "$scratch"
        mkdir "$scratch/scripted/assets"
        spawner_scene >"$scratch/scripted/assets/main.toml"
        game=("$scratch/scripted" --set "game.scene='$scratch/scripted/assets/main.toml'")
    fi
    need_packages chromium
    need_node_packages
    "$root/scripts/with-wasm" "$target/release/copra" bundle "${game[@]}" --web -o "$scratch/site" >&2
    node "$root/scripts/bench-web.mjs" "$scratch/site" "$scratch/engine_ms" >&2
}
