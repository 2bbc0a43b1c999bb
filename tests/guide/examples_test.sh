#!/usr/bin/env bash
# examples_test.sh IDEAS LANTERN: plays the programs of examples/ideas and examples/lantern.
set -euo pipefail
# shellcheck source=tests/ports/common.sh
source tests/ports/common.sh

declare -r ideas=$1 lantern=$2

# field NAME COMMAND...: one value of its report.
field() { "${@:2}" --json | grep -oP "\"$1\": *\"?\\K[^\",}]+"; }
differ() { [[ -n $1 && -n $2 && $1 != "$2" ]]; }

# plays PROGRAM GAME: what every example promises.
plays() {
    local -ra run=("$1" run "$2" --ticks 240 --size 320x240)
    local -r frame=$(field frame_hash "${run[@]}" --record "$scratch/$2.hsr")
    check "$2: its replay" quietly "$1" replay "$scratch/$2.hsr" --verify
    check "$2: the same frame without SIMD" same "$frame" "$(field frame_hash "${run[@]}" --simd scalar)"
    check "$2: the controls change the picture" differ "$frame" "$(field frame_hash "${run[@]}" --pilot idle)"
}

for source in examples/ideas/*.cpp; do
    plays "$ideas" "$(basename "$source" .cpp)"
done
check "shots: they hit" test "$(field score "$ideas" run shots --ticks 600)" -gt 0
check "walls: the marble bounces" test "$(field score "$ideas" run walls --ticks 600)" -gt 0

plays "$lantern" lantern
check "lantern: under 300 lines" test "$(wc -l <examples/lantern/lantern.cpp)" -lt 300
check "lantern: an idle player loses" differ null "$(field cause "$lantern" run lantern --pilot idle)"
for floor in 1 2 3; do
    check "lantern: the autopilot lights floor $floor" \
        test "$(field level "$lantern" run lantern --level "$floor" --ticks 2400)" -gt "$floor"
done
finish examples
