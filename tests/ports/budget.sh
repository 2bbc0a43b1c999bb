#!/usr/bin/env bash
# budget.sh [GAME...]: counts the instructions of the armhf program at 320x240 under qemu, and fails
# if a game's tick and frame are over its budget. docs/develop/ports.md gives the method.
set -euo pipefail
# shellcheck source=tests/ports/common.sh
source tests/ports/common.sh

declare -r native=build/package/halfspace
declare -ra arm=(qemu-arm -cpu cortex-a7 -L build/sysroot-armhf -plugin "$scratch/counter.so")
declare -ri ticks=14400 skip=119 sound_ticks=300 usual_budget=8000000
declare -rA budgets=([flight]=12000000)
declare -a games=("$@")
((${#games[@]} > 0)) || mapfile -t games < <($native info --json | jq -er '.games[]')

# count ARGUMENT...: prints the instructions of one command, and leaves its report in a file.
count() {
    "${arm[@]}" build/handheld-armhf/halfspace "$@" --threads 1 --json 2>&1 >"$scratch/report" |
        sed -n 's/^instructions //p' | grep .
}

millions() { awk -v count="$1" 'BEGIN { printf "%.2f", count / 1e6 }'; }

bash bench/arm/build-counter.sh "$scratch/counter.so" qemu-arm arm-linux-gnueabihf-g++

declare -i frame tick sound all start
for game in "${games[@]}"; do
    # `bench` draws the frames of a flight that `run` only flies.
    all=$(count bench "$game" --ticks $ticks --frame-skip $skip --size 320x240)
    frames=$(jq -e .frames "$scratch/report")
    start=$(count run "$game" --ticks $ticks --size 320x240)
    frame=$(((all - start) / frames))

    # A replay has the ticks without the autopilot, which a player does not pay for.
    flown=$($native run "$game" --ticks $ticks --record "$scratch/all.hsr" --json | jq -e .ticks)
    $native run "$game" --ticks 1 --record "$scratch/start.hsr" >/dev/null
    all=$(count replay "$scratch/all.hsr" --verify)
    start=$(count replay "$scratch/start.hsr" --verify)
    tick=$(((all - start) / (flown - 1)))

    # With --wav the run is flown twice, and one of those with sound.
    declare -A cost=()
    for length in 1 $sound_ticks; do
        all=$(count run "$game" --pilot random --ticks "$length" --size 1x1 --wav "$scratch/sound.wav")
        start=$(count run "$game" --pilot random --ticks "$length" --size 1x1)
        cost[$length]=$((all - 2 * start))
    done
    sound=$(((cost[$sound_ticks] - cost[1]) / ($(jq -e .ticks "$scratch/report") - 1)))

    budget=${budgets[$game]:-$usual_budget}
    check "$game: frame $(millions $frame) + tick $(millions $tick) = $(millions $((frame + tick))) million of $(millions "$budget"); sound $(millions $sound)" \
        test $((frame + tick)) -le "$budget"
done

finish budget
