#!/usr/bin/env bash
# Plays a long sitting with the armhf build under qemu, and fails if it takes more than 32 MB.
# docs/develop/ports.md gives the method.
set -euo pipefail
# shellcheck source=tests/ports/common.sh
source tests/ports/common.sh

declare -r native=${NATIVE_BUILD:-build/package}/halfspace saves=$scratch/saves
declare -ri most_kilobytes=32000 campaign_ticks=$((25 * 3600))
# qemu puts a 32-bit program's 4 GB here, which sets them apart from its own memory.
declare -ri guest=0x100000000000
declare -a games
list_games "$native"

# Gives each game a long run as its best, and opens the last level of that run for practice.
make_saves() {
    local game level places='' scores=''
    mkdir -p "$saves/replays"
    for game in "${games[@]}"; do
        "$native" run "$game" --pilot expert --ticks $campaign_ticks \
            --record "$saves/replays/$game-best.hsr" --json >"$scratch/run"
        level=$("$native" info --json | jq --slurpfile run "$scratch/run" "[.levels.$game, \$run[0].level] | min")
        places+="{ game = '$game', difficulty = 'normal', level = $level, stage = 1 },"
        scores+=$("$native" replay "$saves/replays/$game-best.hsr" --verify --json | jq -r --arg game "$game" \
            '"{ initials = \"CPU\", game = \"\($game)\", difficulty = \"normal\", assisted = true, stage = 1, " +
            "score = \(.score), level = \(.level), edition = \(.edition), date = \"2031-04-09\", " +
            "replay = \"\($game)-best.hsr\" },"')
    done
    printf 'version = 3\nreached = [%s]\nscores = [%s]\n' "$places" "$scores" >"$saves/scores.toml"
}

# Prints the kB that are resident, ten times a second, until the program ends.
watch_memory() {
    while awk -v guest="$(printf '^%x' $((guest >> 32)))" '
        /^[0-9a-f]+-/ { inside = $1 ~ guest && index($1, "-") == 13 }
        inside && $1 == "Rss:" { sum += $2 }
        END { print sum + 0 }' "/proc/$program_id/smaps" 2>/dev/null; do sleep 0.1; done
}

# choose ROW: goes down the menu to it.
choose() {
    local -i tries
    for ((tries = 0; tries < 30; tries++)); do
        if title_has ": $1"; then
            press space
            return
        fi
        press Down || return
    done
    echo "      there is no $1 near $(title)" && false
}

# Practises the last level, where the ghost has a whole campaign behind it. With that run still open,
# it watches the ghost's replay to the end.
sits() {
    press Down && press Down && press space && press space && eventually title_has PLAYING &&
        eventually shows_a_picture && xdotool keydown space sleep 3 keyup space &&
        press p && choose "END RUN" && choose YES || return
    if title_has INITIAL; then press Escape || return; fi
    choose "HIGH SCORES" && choose "1 CPU" && eventually title_has REPLAY &&
        xdotool keydown Right && eventually title_has " END," && xdotool keyup Right &&
        press Escape && press Escape && choose "MAIN MENU" && press Up && press Up
}

make_saves
start_display 320x240
open_arcade env HOME="$scratch" qemu-arm -cpu cortex-a7 -B $guest -L "$PWD/build/sysroot-armhf" \
    build/handheld-armhf/halfspace --profile handheld --data-dir "$saves"
watch_memory >>"$scratch/samples" &
declare -i kilobytes
for game in "${games[@]}"; do
    check "$game: practice with a ghost, and then a long replay" sits
    ((failed == 0)) || break
    kilobytes=$(sort -n "$scratch/samples" | tail -n 1)
    : >"$scratch/samples"
    check "$game: with up to $kilobytes kB resident" test $kilobytes -gt 0 -a $kilobytes -le $most_kilobytes
    press Right
done

finish memory
