# The workloads of scripts/bench that are not the time of a frame. It is sourced, not run.
# Each function prints its figures as the entries of a JSON object.
# shellcheck shell=bash disable=SC2154
shopt -s extglob

# What each sprite adds to the resident memory.
cost_memory() {
    local one all
    one=$(n=1 measure 10 --set render.backend=noop)
    all=$(measure 10 --set render.backend=noop)
    printf '"bytes_per_sprite":%d' $(((all - one) / n))
}

# write_nodes COUNT FAN: a scene of sprites, each with FAN children, or with 0 all siblings.
write_nodes() {
    awk -v n="$1" -v fan="$2" '
        function node(i,    child) {
            printf "{ position = [%d, %d], components = [{ type = \"sprite\", image = \"square0\" }]", i % 97, i % 89
            if (fan && fan * (i + 1) < n) {
                print ", children = ["
                for (child = fan * (i + 1); child < fan * (i + 2) && child < n; child++) node(child)
                printf "]"
            }
            print " },"
        }
        BEGIN {
            print "format = 1\nnodes = ["
            for (top = 0; top < (fan && fan < n ? fan : n); top++) node(top)
            print "]"
        }' >"$scratch/nodes.toml"
}

# life COUNT FAN: the peak of memory, and the instructions of loading, of a frame and of destroying.
life() {
    write_nodes "$@"
    measure 4 --set render.backend=noop
    rm -f "$scratch"/counts*
    # Each frame ends by writing its line of statistics, so the last counts are one to a frame.
    under=(valgrind -q --tool=callgrind --dump-after=write "--callgrind-out-file=$scratch/counts")
    measure 4 --set render.backend=noop >"$scratch/peak"
    printf '%s\n' "$scratch"/counts.* | sort -V | tail -n 5 | xargs -d '\n' sed -n 's/^totals: //p' |
        sed -n '1p; 3p; 4p'
}

# How many times more each costs for N nodes than for a tenth of them, with that of one taken off.
cost_scaling() {
    need_packages valgrind
    local shape comma=
    for shape in siblings:0 tree:10; do
        printf '%s"%s":' "$comma" "${shape%:*}"
        (life 1 "${shape#*:}") >"$scratch/one"
        (life $((n / 10)) "${shape#*:}") >"$scratch/tenth"
        (life "$n" "${shape#*:}") >"$scratch/all"
        paste "$scratch"/{one,tenth,all} | LC_ALL=C awk -v n="$n" '
            BEGIN { split("memory load frame destroy", names) }
            { printf "%s\"%s\":{\"times\":%.2f,\"per_node\":%.0f}", (NR > 1 ? "," : "{"), names[NR], ($3 - $1) / ($2 - $1), ($3 - $1) / n }
            END { printf "}"; exit NR != 4 }'
        comma=,
    done
}

# timed NAME COMMAND...: adds the microseconds that it takes to the file NAME.
timed() {
    local began=${EPOCHREALTIME/[.,]/}
    NODEVICE_SELECT=1 "${@:2}"
    echo $((${EPOCHREALTIME/[.,]/} - began)) >>"$scratch/$1"
}

# The median of N runs, from the start of the process to its end after the first picture.
cost_startup() {
    local run bare=$target/release/examples/bare_wgpu
    "$target/release/copra" bundle "$target"/release/*copra_game_hello.@(so|dylib) --standalone -o "$scratch/standalone" >&2
    for ((run = 0; run < n; run++)); do
        timed bare "$bare"
        timed triangle "$bare" triangle
        timed hello "$scratch/standalone/hello" --headless --stats "$scratch/stats" --frames 0
    done
    paste <(sort -n "$scratch/hello") <(sort -n "$scratch/bare") <(sort -n "$scratch/triangle") |
        LC_ALL=C awk -v middle=$((n / 2 + 1)) 'NR == middle {
            printf "\"hello_ms\":%.1f,\"clear_ms\":%.1f,\"triangle_ms\":%.1f", $1 / 1e3, $2 / 1e3, $3 / 1e3
        }'
}

# The median and the worst frame of each game's play-through. A frame's time is its least in N replays,
# since noise only adds. Left out are the first, those that make a scene, and those in which a preloaded
# file is due, since only a replay waits for that.
cost_hitches() {
    local recording game run comma=
    for recording in "$root"/games/*/play-through.jsonl; do
        game=$(dirname "$recording")
        [[ ! -f $game/Cargo.toml ]] || game=$(basename "$game")
        # A player's run does not hash its state.
        sed -E 's/,"state":"[^"]*"//' "$recording" >"$scratch/unchecked.jsonl"
        for ((run = 0; run < n; run++)); do
            "$target/release/copra" run "$game" --headless --replay "$scratch/unchecked.jsonl" \
                --set render.backend=noop --stats "$scratch/replay$run" >&2
        done
        printf '%s"%s":' "$comma" "$(basename "$game")"
        LC_ALL=C awk '
            function figure(key) { return substr($0, index($0, "\"" key "\":") + length(key) + 3) + 0 }
            FNR == NR { if (/"loaded":/) loads[figure("frame")]; next }
            { frame = figure("frame") }
            frame && !(frame in loads) && figure("scenes_made") == scenes && (!(frame in ms) || figure("ms") < ms[frame]) { ms[frame] = figure("ms") }
            { scenes = figure("scenes_made") }
            END { for (frame in ms) printf "%.3f %d\n", ms[frame], frame }' "$recording" "$scratch"/replay* |
            LC_ALL=C sort -g | awk '
            { ms[NR] = $1; frame = $2 }
            END { printf "{\"median_ms\":%s,\"worst_ms\":%s,\"worst_frame\":%d}", ms[int(NR / 2) + 1], ms[NR], frame }'
        comma=,
    done
}

# The share of one core that hello takes over N seconds, shown and then minimised.
cost_minimised() {
    need_packages "${window_packages[@]}" xvfb xauth xdotool openbox
    # shellcheck disable=SC2016
    xvfb-run -a -s '-screen 0 1280x720x24' bash -ec '
        trap "kill \$(jobs -p)" EXIT
        openbox &>/dev/null &
        sleep 1
        env -u WAYLAND_DISPLAY "$0" run hello &>/dev/null &
        busy() { cat /proc/$!/task/*/schedstat | awk "{ sum += \$1 } END { printf \"%.0f\", sum }"; }
        share() {
            sleep 2
            local before=$(busy)
            sleep "$2"
            LC_ALL=C awk "BEGIN { printf \"\\\"$1_percent\\\":%.2f\", ($(busy) - $before) / $2 / 1e7 }"
        }
        window=$(timeout 60 xdotool search --sync --onlyvisible --pid $!)
        share shown "$1"
        xdotool windowminimize --sync "$window"
        printf ,
        share minimised "$1"
    ' "$target/release/copra" "$n"
}
