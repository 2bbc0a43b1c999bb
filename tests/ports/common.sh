# shellcheck shell=bash
# What the checks of ports and packages share. They run from the top of the checkout.

declare -i passed=0 failed=0 server_id=0 program_id=0
declare window arcade_title=Halfspace
scratch=$(mktemp -d)
trap 'stop "$program_id"; stop "$server_id"; rm -rf "$scratch"' EXIT

# Nothing of the user's is read, shown on or written to.
unset DISPLAY WAYLAND_DISPLAY XDG_DATA_HOME XDG_CONFIG_HOME "${!SDL_@}"
export SDL_AUDIODRIVER=dummy DBUS_SESSION_BUS_ADDRESS=disabled: LC_ALL=C

# stop ID: ends a process that this script started, if there is one.
stop() {
    if (($1 > 0)) && kill "$1" 2>/dev/null; then wait "$1" || true; fi
}

# check WHAT COMMAND...: passes if the command does.
check() {
    if "${@:2}"; then
        passed+=1
        echo "ok    $1"
    else
        failed+=1
        echo "WRONG $1"
    fi
}

# list_games PROGRAM: fills `games` with its games' names, or ends the script.
list_games() {
    local names
    names=$("$1" info --json | jq -er '.games[]') || exit
    # shellcheck disable=SC2034 # for the script that calls it
    mapfile -t games <<<"$names"
}

# finish NAME: the last line of a check.
finish() {
    echo "$1: $passed passed, $failed failed"
    ((failed == 0 && passed > 0))
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    "$@" >"$scratch/output" 2>&1 || { cat "$scratch/output" && false; }
}

# same A B: both are there, and equal.
same() { [[ -n $1 && $1 == "$2" ]] || { echo "      '$1' is not '$2'" && false; }; }

# eventually COMMAND...: tries it for far longer than a busy machine could need.
eventually() {
    local -ri give_up=$((SECONDS + 180))
    until "$@"; do
        ((SECONDS < give_up)) || return
        sleep 0.05
    done
}

# needs FILE: the libraries that it is linked with, on one line.
needs() { readelf -d "$1" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' | sort | xargs; }

# newest_glibc FILE: the latest version that any of its symbols asks for.
newest_glibc() { readelf -V "$1" | grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -n 1; }

# needs_only FILE PATTERN: every library that it needs matches.
needs_only() { [[ $(needs "$1") =~ ^(($2)[^\ ]*\ ?)+$ ]] || { needs "$1" && false; }; }

# start_display WxH: a private X server, in place of the last.
start_display() {
    stop "$server_id"
    rm -f "$scratch/display"
    Xvfb -displayfd 3 -screen 0 "$1x24" -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
    server_id=$!
    eventually test -s "$scratch/display"
    DISPLAY=:$(<"$scratch/display")
    export DISPLAY
}

find_window() { window=$(xdotool search --onlyvisible --name "^$arcade_title - " 2>/dev/null); }
title() { xdotool getwindowname "$window"; }
title_has() { [[ $(title) == *"$1"* ]]; }
title_is_not() { [[ $(title) != "$1" ]]; }

# open_arcade COMMAND...: starts it, and waits for its first frame.
open_arcade() {
    stop "$program_id"
    "$@" &
    program_id=$!
    eventually find_window && xdotool windowfocus "$window"
}

# press KEY: and waits for the title bar to show that it was seen.
press() {
    local -r before=$(title)
    xdotool key "$1" && eventually title_is_not "$before"
}

# shows_a_picture: the screen has the many colours of a 3D scene.
shows_a_picture() { (($(import -window root -format %k info:) > 40)); }

# start_game NUMBER: from the first title to playing that game, counted from 0.
start_game() {
    local -i step
    for ((step = 0; step < $1; step++)); do press Right || return; done
    press space && press space && eventually title_has PLAYING && eventually shows_a_picture
}

# left_a_replay FOLDER GAME PROGRAM: the run that was played there is one that PROGRAM verifies.
left_a_replay() {
    "$3" replay "$1/replays/$2-last.hsr" --verify --json | jq -e '.verified and .ticks > 0' >/dev/null
}
