#!/usr/bin/env bash
# cross-check.sh [CPU...]: checks the promise, the same state, frame and sound on every CPU and back
# end. `make cross` builds the programs that it runs.
set -euo pipefail

declare -ri ticks=3000 sound_ticks=600
declare -r native=build/release/halfspace
(($# > 0)) || set -- aarch64 armhf s390x
declare -i passed=0 failed=0
declare -A first_result=()
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# judge WHAT WHERE RESULT: every RESULT of one WHAT must equal the first.
judge() {
    local -r what=$1 where=$2 result=$3
    local verdict=ok
    : "${first_result[$what]:=$result}"
    if [[ -n $result && $result == "${first_result[$what]}" ]]; then
        passed+=1
    else
        verdict=WRONG
        failed+=1
    fi
    printf '%-5s %-12s %-16s %s\n' "$verdict" "$what" "$where" "$result"
}

# hashes BACKEND TICKS COMMAND...: prints nothing unless that back end really ran that long.
hashes() {
    local -r backend=$1 length=$2
    shift 2
    "$@" --simd "$backend" --ticks "$length" --pilot auto --json |
        jq -r --arg simd "$backend" --argjson ticks "$length" \
            'select(.simd == $simd and .ticks == $ticks) | "\(.state_hash) \(.frame_hash)"'
}

# sound WAV COMMAND...: a digest of the run's WAV file; nothing if it failed.
sound() {
    local -r wav=$1
    shift
    "$@" --ticks $sound_ticks --pilot auto --wav "$wav" >/dev/null && sha256sum <"$wav" | cut -c1-16
}

# measure NAME BUILD BACKENDS [EMULATOR...]: prints a line of WHAT WHERE RESULT for each result.
measure() {
    local -r name=$1 build=$2 backends=$3
    shift 3
    local backend game digests
    echo "$name back-ends $("$@" "$build/halfspace" info --json | jq -r '.simd_available | join(" ")')"
    digests=$("$@" "$build/tests/raster/raster_digest")
    for backend in $backends; do
        echo "rasterizer $name/$backend $(awk -v name="$backend" '$1 == name { print $2 }' <<<"$digests")"
        for game in $games; do
            echo "$game $name/$backend $(hashes "$backend" $ticks "$@" "$build/halfspace" run "$game")"
        done
    done
    for game in $games; do
        echo "$game.wav $name $(sound "$scratch/$name.wav" "$@" "$build/halfspace" run "$game")"
        echo "$game.hsr $name/verify $("$@" "$build/halfspace" replay "$scratch/$game.hsr" --verify --json |
            jq -r 'select(.verified) | "\(.state_hash) \(.frame_hash)"')"
    done
}

declare -A measuring=()
declare -a cpus=()

# check_cpu NAME BUILD BACKENDS [EMULATOR...]: the CPU must have exactly those back ends.
check_cpu() {
    cpus+=("$1")
    first_result[$1]=$3
    measure "$@" >"$scratch/$1.results" &
    measuring[$1]=$!
}

games=$($native info --json | jq -er '.games[]')
# Each CPU must verify a replay that this one recorded, and end on the same state and frame. It is
# long enough to pass through several levels.
for game in $games; do
    first_result[$game.hsr]=$($native run "$game" --seed 7 --ticks $((5 * ticks)) --record "$scratch/$game.hsr" --json |
        jq -er '"\(.state_hash) \(.frame_hash)"')
done
if grep -qw avx2 /proc/cpuinfo; then
    check_cpu native build/release "scalar 128 avx2"
else
    check_cpu native build/release "scalar 128"
fi
if [[ $(uname -m) == x86_64 ]]; then
    check_cpu core2duo build/release "scalar 128" qemu-x86_64 -cpu core2duo
fi
for cpu in "$@"; do
    case $cpu in
    aarch64) check_cpu aarch64 build/aarch64 "scalar 128" qemu-aarch64 ;;
    armhf) check_cpu armhf build/armhf "scalar 128" qemu-arm -cpu cortex-a7 ;;
    s390x) check_cpu s390x build/s390x "scalar" qemu-s390x ;;
    fma) check_cpu fma build/fma "scalar 128 avx2" ;;
    *) judge "$cpu" "is not known" "" ;;
    esac
done

for cpu in "${cpus[@]}"; do
    wait "${measuring[$cpu]}" || judge "$cpu" finished ""
    while read -r what where result; do
        judge "$what" "$where" "$result"
    done <"$scratch/$cpu.results"
done

# Equal hashes mean something only if one tick less changes both of them.
for game in $games; do
    read -r state frame < <(hashes scalar $((ticks - 1)) $native run "$game")
    if [[ ${first_result[$game]} == *"$state"* || ${first_result[$game]} == *"$frame"* ]]; then
        echo "WRONG $game: a hash does not tell tick $((ticks - 1)) from tick $ticks"
        failed+=1
    fi
done

echo "cross: $passed passed, $failed failed"
((failed == 0))
