#!/usr/bin/env bash
# Runs the Windows zip under wine, from a folder whose name no single code page could spell.
# `make windows-check` builds what it needs, and gives it an X server of its own.
set -euo pipefail

native=$(realpath build/release/halfspace)
zip=$(realpath build/windows/halfspace-"$("$native" info --json | jq -r .version)"-windows.zip)
work=$(mktemp -d)
declare -r native zip work folder="$work/Spiele für Жанна 遊戯"
export LC_ALL=C.UTF-8 WINEPREFIX=$PWD/build/windows/wine WINEDEBUG=-all SDL_AUDIODRIVER=dummy
# Or a new prefix would offer to download .NET and a web engine, and add to the user's menus.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
trap 'wineserver --kill || true; rm -rf "$work"' EXIT

fail() {
    echo "WRONG $*" >&2
    exit 1
}

# expect WHAT GOT WANTED
expect() {
    [[ -n $2 && $2 == "$3" ]] || fail "$1: got '$2', not '$3'"
    printf 'ok    %-28s %s\n' "$1" "$2"
}

halfspace() { wine Halfspace/halfspace.exe "$@"; }

# The title bar names the page and the row.
place() { xdotool search --onlyvisible --name '^Halfspace - ' getwindowname 2>/dev/null || true; }

# reach PATTERN
reach() {
    local -ri deadline=$((SECONDS + 300))
    until [[ $(place) =~ $1 ]]; do
        ((SECONDS < deadline)) || fail "waited for '$1' at '$(place)'"
        sleep 0.1
    done
}

# press KEY PATTERN
press() {
    xdotool key "$1"
    reach "$2"
}

# choose ROW PATTERN: goes down the menu to a row, and presses its button.
choose() {
    local before
    local -i tries=0
    until before=$(place) && [[ $before == *": $1"* ]]; do
        ((++tries < 20)) || fail "no row '$1' near '$before'"
        xdotool key Down
        while [[ $(place) == "$before" ]]; do sleep 0.1; done
    done
    press Return "$2"
}

# open_arcade FLAG...: as a job, which `wait` waits for.
open_arcade() {
    halfspace "$@" &
    reach ': PLAY$'
    xdotool search --onlyvisible --name '^Halfspace - ' windowfocus --sync
}

check_replays() {
    local -r hashes='"\(.state_hash) \(.frame_hash)"'
    local games game backend wanted
    games=$("$native" info --json | jq -er '.games[]')
    for game in $games; do
        wanted=$("$native" run "$game" --seed 7 --ticks 3000 --record "Запись $game.hsr" --json |
            jq -r "$hashes")
        for backend in $("$native" info --json | jq -er '.simd_available[]'); do
            expect "$game/$backend" "$(halfspace replay "Запись $game.hsr" --verify --simd "$backend" --json |
                jq -r "select(.verified) | $hashes")" "$wanted"
        done
    done
}

check_files() {
    local -ra flight=(run fortress --ticks 300)
    local kind
    "$native" "${flight[@]}" --shot native.png --wav native.wav --record native.hsr >/dev/null
    halfspace "${flight[@]}" --shot 写真.png --wav 写真.wav --record 写真.hsr >/dev/null
    for kind in png wav hsr; do
        expect "the same .$kind file" "$(cksum <"写真.$kind")" "$(cksum <"native.$kind")"
    done
    printf 'v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n' >模型.obj
    expect "a model by its full path" \
        "$(halfspace view "Z:${folder//\//\\}\\模型.obj" --shot model.png --json | jq .triangles)" 1
    expect "an error" "$({ halfspace replay нет.hsr --verify 2>&1 || echo " ($?)"; } | tr -d '\r\n')" \
        "halfspace: нет.hsr: cannot read: No such file or directory (1)"
    halfspace run fortress --shot 空.png --wav missing/a.wav &>/dev/null && fail "no error"
    [[ ! -e 空.png ]] || fail "a run that failed left a file"
    expect "the data folder" "$(halfspace info --json | jq -r .data_dir)" \
        "$(wine cmd /c 'echo %APPDATA%' | tr -d '\r')\\halfspace"
}

check_play() {
    open_arcade --data-dir Данные
    choose PLAY ': START$'
    press Return PLAYING
    xdotool keydown Up keydown space
    reach 'GAME OVER: INITIAL 1'
    xdotool keyup Up keyup space type win
    reach 'OF WIN$'
    press Return 'GAME OVER: RETRY'
    choose 'MAIN MENU' ': PLAY$'
    choose QUIT '^$'
    wait $! || fail "the arcade ended with $?"

    local score
    score=$("$native" replay Данные/replays/fortress-last.hsr --verify --json | jq -e .score)
    open_arcade --data-dir Данные
    choose 'HIGH SCORES' 'HIGH SCORES: 1 '
    expect "a score, after a restart" "$(place)" "Halfspace - HIGH SCORES: 1 WIN $score"
    press Return REPLAY
}

mkdir "$folder"
cd "$folder"
unzip -q "$zip"
wineboot --init &>/dev/null
wineserver --wait
# Without this, wine would start all its services again for each command.
wineserver --persistent=60
check_replays
check_files
check_play
echo "windows: all passed"
