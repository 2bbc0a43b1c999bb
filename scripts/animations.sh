#!/usr/bin/env bash
# animations.sh PROGRAM: has the autopilot make the README's animations again.
set -euo pipefail

declare -r program=$1

# film GAME LEVEL LAST_TICK
film() {
    "$program" run "$1" --level "$2" --ticks "$3" --size 320x240 --animation-ticks 132 \
        --animation "docs/animations/$1.png" >/dev/null
    apngopt "docs/animations/$1.png" "docs/animations/$1.png" >/dev/null
}

mkdir -p docs/animations
film fortress 2 1560
film flight 3 1760
film pipe 6 960
film loop 1 1290
film invaders 13 560
