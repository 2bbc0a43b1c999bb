#!/usr/bin/env bash
# scripts_test.sh SCRIPTS PROGRAM: setup.sh against a pretend apt, and play.sh with no display.
set -euo pipefail

declare -r scripts=$1 program=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect CODE TEXT COMMAND...: it must exit with CODE and print TEXT.
expect() {
    local -r code=$1 text=$2
    shift 2
    local output status=0
    output=$("$@" 2>&1) || status=$?
    if [[ $status != "$code" || $output != *"$text"* ]]; then
        printf 'wanted exit %s and "%s" from: %s\ngot exit %s and:\n%s\n' \
            "$code" "$text" "$*" "$status" "$output"
        exit 1
    fi
}

# pretend NAME SCRIPT: adds a command to the only folder on setup's PATH.
pretend() {
    printf '#!%s\n%s\n' "$BASH" "$2" >"bin/$1"
    chmod +x "bin/$1"
}

declare -a as_user=()
setup() { PATH=$work/bin "${as_user[@]}" "$BASH" "$work/setup.sh" "$@"; }

mkdir bin build
ln -s "$(command -v env)" bin/env
cp "$scripts/setup.sh" .
cat >packages.txt <<'LIST'
# a comment
have     env      coreutils
lack     hammer   new-name|old-name
lack?    polish   unheard-of
rare     anvil    unheard-of
extra?   polish   unheard-of
LIST

expect 0 "" setup have
expect 1 "(named as on Debian and Ubuntu): new-name or old-name" setup have lack
expect 0 "going on without unheard-of" setup extra

# shellcheck disable=SC2016 # the pretend commands expand these, not this script
{
    pretend sudo '[[ $1 == true ]] || exec "$@"'
    pretend apt-get 'echo "apt-get $*"'
    pretend apt-cache '[[ $2 == old-name ]] && echo "  Candidate: 1.0" || echo "  Candidate: (none)"'
}
expect 0 $'halfspace: installing old-name\napt-get' setup lack
expect 0 "install -y --no-install-recommends --no-remove old-name" setup lack
# Root has no password to be asked for.
if ((EUID == 0)); then
    chmod -R a+rX "$work"
    as_user=("$(command -v setpriv)" --reuid=65534 --regid=65534 --clear-groups)
fi
pretend sudo 'echo "password:"; exit 1'
expect 1 "missing: new-name or old-name, unheard-of
halfspace: installing them with apt-get through sudo, which may ask for your password
password:" setup lack
as_user=()
# shellcheck disable=SC2016 # as above
pretend sudo '[[ $1 == true ]] || exec "$@"'
expect 1 "apt does not offer unheard-of" setup rare
pretend apt-get 'exit 100'
expect 1 "apt-get failed" setup lack

expect 0 "there is no display" env SDL_VIDEODRIVER=offscreen bash "$scripts/play.sh" "$program"
expect 0 PNG head -c 4 build/fortress.png
echo "all passed"
