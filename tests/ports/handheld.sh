#!/usr/bin/env bash
# Checks the PortMaster zip under qemu: its files, its programs, and its launch script in a window.
set -euo pipefail
# shellcheck source=tests/ports/common.sh
source tests/ports/common.sh

declare -r native=$PWD/build/package/halfspace ports=$scratch/roms/ports
declare -r port=$ports/halfspace control=$scratch/home/.local/share/PortMaster
declare -ri ticks=1200
declare -rA qemu=(
    [aarch64]="qemu-aarch64 -cpu cortex-a53 -L $PWD/build/sysroot-aarch64"
    [armhf]="qemu-arm -cpu cortex-a7 -L $PWD/build/sysroot-armhf"
    [x86_64]="qemu-x86_64 -cpu core2duo -L $PWD/build/sysroot-x86_64")
declare -a games
list_games "$native"

# The device's side of the launch script. As qemu is not registered with the kernel, each program
# is swapped for a script that runs it.
make_device() {
    local cpu
    mkdir -p "$control"
    cat >"$control/control.txt" <<END
directory=${scratch#/}/roms
GPTOKEYB=true
get_controls() { sdl_controllerconfig=; }
pm_platform_helper() { :; }
pm_finish() { touch "$scratch/finished"; }
END
    for cpu in "${!qemu[@]}"; do
        mv "$port/halfspace.$cpu" "$scratch"
        printf '#!/bin/sh\necho $$ >"%s"\nexec %s "%s" "$@"\n' \
            "$scratch/id" "${qemu[$cpu]}" "$scratch/halfspace.$cpu" >"$port/halfspace.$cpu"
    done
}

lists_its_files() {
    same "$(jq -r '.items | sort | join(" ")' "$port/port.json")" "$(cd "$ports" && echo *)" &&
        ls "$port"/{README.md,gameinfo.xml,halfspace.gptk,licenses/LICENSE.third-party.txt} >/dev/null
}

old_enough() { same "$(printf '2.28\n%s\n' "$(newest_glibc "$1")" | sort -V | tail -n 1)" 2.28; }

# on CPU ARGUMENT...: the packaged program.
on() {
    # shellcheck disable=SC2086 # a command with its flags
    ${qemu[$1]} "$scratch/halfspace.$1" "${@:2}"
}

verdict() { "$@" --verify --json | jq -r 'select(.verified) | "\(.state_hash) \(.frame_hash // empty)"'; }

# plays CPU NUMBER: from the launch script, through the menu, until it is told to end.
plays() {
    rm -rf "$scratch/finished" "$port/saves"
    open_arcade env HOME="$scratch/home" DEVICE_ARCH="$1" bash "$ports/Halfspace.sh" || return
    start_game "$2" && xdotool keydown space sleep 3 keyup space &&
        same "$(xdotool getwindowgeometry "$window" | grep -o '[0-9]*x[0-9]*')" 320x240
    local -ri result=$?
    kill "$(<"$scratch/id")"
    eventually test -e "$scratch/finished" && ((result == 0)) &&
        left_a_replay "$port/saves" "${games[$2]}" "$native"
}

mkdir -p "$ports"
unzip -q build/portmaster/halfspace.zip -d "$ports"
check "port.json lists what is in the zip" lists_its_files
check "it lists a CPU for each program" same "$(jq -r '.attr.arch | map("halfspace." + .) | join(" ")' \
    "$port/port.json")" "$(find "$port" -name 'halfspace.*' -executable -printf '%f\n' | sort | xargs)"
check "the screenshot is 640x480" same "$(identify -format %wx%h "$port/screenshot.png")" 640x480
make_device

for game in "${games[@]}"; do
    "$native" run "$game" --seed 7 --ticks $ticks --record "$scratch/$game.hsr" >/dev/null
done
start_display 320x240
for cpu in aarch64 armhf x86_64; do
    for file in "$scratch/halfspace.$cpu" "build/portmaster/libretro-$cpu/halfspace_libretro.so"; do
        check "$cpu: ${file##*/} asks for glibc $(newest_glibc "$file")" old_enough "$file"
        check "$cpu: and for no library but glibc's and SDL2" \
            needs_only "$file" 'libSDL2-|lib(c|m|dl|pthread)\.so|ld-linux'
    done
    check "$cpu: it draws with 128-bit SIMD" same "$(on $cpu info --json | jq -r .simd)" 128
    for number in "${!games[@]}"; do
        game=${games[number]}
        check "$cpu: this machine's replay of $game verifies, and ends on the same frame" same \
            "$(verdict on $cpu replay "$scratch/$game.hsr")" "$(verdict "$native" replay "$scratch/$game.hsr")"
        check "$cpu: $game plays in a window" plays $cpu "$number"
    done
done

finish handheld
