#!/usr/bin/env bash
# Times the window's own systems, which leaves out rendering. Needs xdotool and a display:
#   xvfb-run -a -s '-screen 0 1280x720x24' benches/window.sh target/release/astar-lab
set -euo pipefail
binary=$1
folder=$(mktemp -d)
trap 'kill "${window:-}" 2>/dev/null; rm -r "$folder"' EXIT
log=$folder/log

frames() { grep -c frame: "$log" || true; }

rest() {
    local before=-1
    until [[ $(frames) == "$before" && $before != 0 ]]; do
        before=$(frames)
        sleep 2
    done
}

# Presses a key, waits as the rest of the words say, and sums up one column of the frames' log.
measure() {
    local name=$1 column=$2 key=$3 first
    first=$(frames)
    xdotool key "$key"
    "${@:4}"
    grep frame: "$log" | tail -n "+$((first + 1))" | sed -E "s/.*$column ([0-9]+).*/\1/" | sort -n |
        awk -v name="$name, $column" '{ ms[NR] = $1 / 1000; sum += $1 / 1000 } END {
            printf "  %-26s %4d frames, median %5.2f ms, worst %5.2f ms, in all %7.1f ms\n",
                name, NR, ms[int((NR + 1) / 2)], ms[NR], sum }'
}

for side in 512 1024 4096; do
    # A* searches most of this maze.
    "$binary" generate division --size "${side}x$side" --out "$folder/map.txt"
    XDG_DATA_HOME=$folder RUST_LOG=astar_lab=debug NO_COLOR=1 "$binary" "$folder/map.txt" --moves 8 2>"$log" &
    window=$!
    rest
    xdotool search --name astar-lab windowfocus --sync
    echo "$side×$side"
    measure "default speed" systems space sleep 10
    measure "full speed" searching Return sleep 20
    measure "one step back" searching comma rest
    awk '/VmHWM/ { printf "  peak memory %d MB\n", $2 / 1024 }' "/proc/$window/status"
    kill "$window"
    wait "$window" || true
done
