#!/usr/bin/env bash
# Checks what `make package` made, and an install from a clone, each outside the checkout.
set -euo pipefail
# shellcheck source=tests/ports/common.sh
source tests/ports/common.sh

declare -r built=$PWD/build/package/halfspace checkout=$PWD
declare -ri most_bytes=4000000
version=$("$built" info --json | jq -er .version)
declare -a games
list_games "$built"
deb=$PWD/build/package/halfspace_${version}_$(dpkg --print-architecture).deb
tarball=$PWD/build/package/halfspace-$version-linux-$(uname -m).tar.gz

# plays PROGRAM NUMBER: through the menu and the keys, saving in a new user's home.
plays() {
    local -r home=$(mktemp -d -p "$scratch")
    open_arcade env HOME="$home" "$1" && start_game "$2" || return
    xdotool keydown space keydown Left sleep 0.5 keyup space keyup Left
    stop "$program_id"
    left_a_replay "$home/.local/share/halfspace" "${games[$2]}" "$built"
}

manual_names_every_command() {
    local command
    for command in play run replay bench view check info; do
        zgrep -qx ".SS $command" "$1" || return
    done
}

# check_tree NAME PREFIX
check_tree() {
    local -r name=$1 program=$2/bin/halfspace share=$2/share
    local -ri bytes=$(stat -c %s "$program")
    local number
    check "$name: the program is $bytes bytes" test $bytes -lt $most_bytes
    check "$name: it needs only SDL2 and the C and C++ libraries" \
        needs_only "$program" 'libSDL2-|lib(c|m|gcc_s|stdc\+\+)\.so|ld-linux'
    check "$name: desktop file" quietly desktop-file-validate "$share/applications/halfspace.desktop"
    check "$name: metainfo" quietly appstreamcli validate --no-net "$share"/metainfo/*.metainfo.xml
    check "$name: icon" test -s "$share/icons/hicolor/scalable/apps/halfspace.svg"
    check "$name: man page" quietly mandoc -T lint -W warning "$share/man/man6/halfspace.6.gz"
    check "$name: its commands" manual_names_every_command "$share/man/man6/halfspace.6.gz"
    check "$name: licences" grep -q CLI11 "$share/doc/halfspace/copyright"
    for number in "${!games[@]}"; do
        check "$name: ${games[number]} plays" plays "$program" "$number"
    done
}

# With dpkg itself, in a root of its own. The system's apt then says whether it could install it.
install_deb() {
    mkdir -p "$scratch"/root/var/lib/dpkg/{info,updates}
    touch "$scratch/root/var/lib/dpkg/status"
    PATH=$PATH:/usr/sbin:/sbin dpkg --root="$scratch/root" --log=/dev/null --force-not-root \
        --force-depends --install "$deb" && apt-get install --simulate "$deb"
}

install_clone() {
    git clone "file://$checkout" "$scratch/clone" &&
        make -C "$scratch/clone" install PREFIX="$scratch/prefix" && rm -rf "$scratch/clone"
}

# menu_time PROGRAM: the median of nine starts, from before exec until its window has a title, which
# it gets after its first frame. It is a measurement: a busy machine must not fail the check.
menu_time() {
    local start
    for _ in {1..9}; do
        start=${EPOCHREALTIME/./}
        HOME=$scratch "$1" &
        program_id=$!
        until find_window; do kill -0 "$program_id"; done
        echo "$(((${EPOCHREALTIME/./} - start) / 1000)) $(($(cut -d ' ' -f 1 "/proc/$program_id/schedstat") / 1000000))"
        stop "$program_id"
    done | sort -n | awk 'NR == 5 { print "      the menu shows in " $1 " ms, with " $2 " ms of its own processor time; the goal is 200" }'
}

cd "$scratch"
start_display 1280x720

check "deb: dpkg installs it, and apt has what it depends on" quietly install_deb
check "deb: it depends on SDL2" grep -q libsdl2 <(dpkg-deb --field "$deb" Depends)
check_tree deb "$scratch/root/usr"
menu_time "$scratch/root/usr/bin/halfspace"

mkdir "a földer"
tar -xf "$tarball" -C "a földer" --strip-components=1
check_tree tarball "$scratch/a földer"

check "clone: make install" quietly install_clone
check_tree clone "$scratch/prefix"

finish package
