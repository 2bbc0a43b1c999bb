#!/usr/bin/env bash
# Checks build/package/halfspace_libretro.so in RetroArch itself, with a configuration of its own.
set -euo pipefail
# shellcheck source=tests/ports/common.sh
source tests/ports/common.sh

declare -r native=$PWD/build/package/halfspace core=$PWD/build/package/halfspace_libretro.so
declare -a games
list_games "$native"

# configure LINE...: a fresh start, with these settings and core options before the usual ones.
configure() {
    rm -rf "${scratch:?}/home"
    mkdir -p "$scratch"/home/{saves,states,cores}
    cp "${core%.so}".{so,info} "$scratch/home/cores"
    printf '%s\n' "$@" {video,audio,input,input_joypad,midi,camera,location}_driver=null \
        {bluetooth,wifi}_driver=null menu_driver=rgui halfspace_lines=240 halfspace_shape=4:3 \
        {config_save_on_exit,gamemode_enable,suspend_screensaver_enable,pause_nonactive}=false \
        {video_gpu_screenshot,video_font_enable,savestate_file_compression,quit_press_twice}=false \
        {sort_savefiles_enable,sort_savestates_enable}=false \
        global_core_options=true "core_options_path=$scratch/home/options.cfg" \
        "savefile_directory=$scratch/home/saves" "savestate_directory=$scratch/home/states" \
        "libretro_"{directory,info_path}"=$scratch/home/cores" |
        sed 's/=\(.*\)/ = "\1"/' | tee "$scratch/home/options.cfg" >"$scratch/home/retroarch.cfg"
}

declare -ra retroarch=(env HOME="$scratch/home" timeout 600 stdbuf -o0 retroarch --verbose
    --config "$scratch/home/retroarch.cfg" --libretro "$scratch/home/cores/${core##*/}")

# shoot NAME FRAMES LINE...: a screenshot of the title after that many frames.
shoot() {
    configure "${@:3}"
    "${retroarch[@]}" --max-frames="$2" --max-frames-ss --max-frames-ss-path="$scratch/$1.png" \
        >"$scratch/$1.log" 2>&1 && test -s "$scratch/$1.png"
}

# differ A B [FUZZ]: prints how many pixels of two screenshots do.
differ() { compare -metric AE -fuzz "${3:-0}" "$scratch/$1.png" "$scratch/$2.png" null: 2>&1 || true; }

# order COMMAND: by RetroArch's own command interface. It has been obeyed once three later
# questions have been answered, since they are read a frame at a time.
order() {
    cat <<<"$1" >&"${frontend[1]}"
    for _ in 1 2 3; do
        echo VERSION >&"${frontend[1]}"
        read -r -t 60 -u "${frontend[0]}" || return
    done
}

advance() { for _ in $(seq "$1"); do order FRAMEADVANCE || return; done; }

# with_a_frame COMMAND: while it is paused, RetroArch sees to states only as it advances. It saves
# before that frame, and loads after it.
with_a_frame() { order "$1"$'\nFRAMEADVANCE'; }

# tap KEY: RetroArch's keyboard is its first RetroPad, with X for A.
tap() { xdotool keydown "$1" && order "" && advance 1 && xdotool keyup "$1" && order "" && advance 1; }

is_whole() { [[ $(stat -c %s "$scratch"/home/states/*.state 2>/dev/null) -ge $((1 << 20)) ]]; }

# keep_state NAME
keep_state() {
    rm -f "$scratch"/home/states/*
    with_a_frame SAVE_STATE && eventually is_whole && cp "$scratch"/home/states/*.state "$scratch/$1.state"
}

has_loaded() { grep -q 'Loading state' "$scratch/play.log"; }

# plays NUMBER: in a window and by the keyboard, a frame at a time. A state that is loaded must lead
# to the same one as before, and the run must leave a replay.
plays() {
    local file
    configure video_driver=sdl2 input_driver=sdl2 stdin_cmd_enable=true rewind_enable=true
    coproc frontend { exec "${retroarch[@]}" 2>"$scratch/play.log"; }
    program_id=$!
    order PAUSE_TOGGLE && xdotool search --name RetroArch windowfocus && advance 2 || return
    for _ in $(seq "$1"); do tap Right || return; done
    tap x && tap x && advance 10 && keep_state early && shows_a_picture || return
    file=$(echo "$scratch"/home/states/*.state)
    tap Left && advance 5 && keep_state late || return
    cp "$scratch/early.state" "$file"
    with_a_frame LOAD_STATE && eventually has_loaded && advance 1 || return
    tap Left && advance 5 && keep_state again || return
    echo QUIT >&"${frontend[1]}"
    wait "$program_id" && ! cmp -s "$scratch"/{early,late}.state && cmp "$scratch"/{late,again}.state &&
        left_a_replay "$scratch/home/saves/halfspace" "${games[$1]}" "$native"
}

check "it exports the interface and nothing else" \
    same "$(nm -D --defined-only "$core" | awk '{ print $3 ~ /^retro_/ ? "retro" : $3 }' | uniq -c | xargs)" "25 retro"
check "it needs only the C and C++ libraries" needs_only "$core" 'lib(c|m|gcc_s|stdc\+\+)\.so|ld-linux'

check "it starts with no content" shoot plain 120
check "in XRGB8888" grep -q 'SET_PIXEL_FORMAT: XRGB8888' "$scratch/plain.log"
check "with options of version 2" grep -q 'SET_CORE_OPTIONS_V2' "$scratch/plain.log"
check "at the size that they give" same "$(identify -format %wx%h "$scratch/plain.png")" 320x240
check "it starts in RGB565" shoot small 120 halfspace_colors=RGB565
check "which RetroArch is told" grep -q 'SET_PIXEL_FORMAT: RGB565' "$scratch/small.log"
check "and the picture is the same but for the lost bits" same "$(differ plain small 4%)" 0

start_display 1024x768
shoot earlier 118
check "two frames make a difference" test "$(differ plain earlier)" -gt 1000
for second in false true; do
    shoot ahead 118 video_driver=sdl2 \
        run_ahead_enabled=true run_ahead_frames=2 run_ahead_secondary_instance=$second
    check "running two ahead (second instance: $second) shows the frame that comes two later" \
        same "$(differ plain ahead)" 0
done

for number in "${!games[@]}"; do
    check "${games[number]} plays, and goes on alike from a save state" plays "$number"
    stop "$program_id"
done

finish retroarch
