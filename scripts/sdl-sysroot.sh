#!/usr/bin/env bash
# sdl-sysroot.sh ARCH FOLDER: unpacks Debian's SDL2 for ARCH, such as arm64, and all that it needs
# to run, in FOLDER, unless it is there already. Nothing of it is shipped: a handheld has its own.
set -euo pipefail

declare -r arch=$1 root=$2
[[ ! -e $root/complete ]] || exit 0

fail() {
    echo "halfspace: cannot fetch SDL2 for $arch: $*" >&2
    exit 1
}

command -v apt-get >/dev/null || fail "this system has no apt-get"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/cache/archives/partial" "$root"
touch "$work/status"

# With a state of its own, so that the system's stays as it is and no root is needed.
private_apt() {
    apt-get -qq -o "APT::Architecture=$arch" -o "APT::Architectures=$arch" -o Acquire::Languages=none \
        -o "Dir::State::Lists=$work/lists" -o "Dir::State::status=$work/status" \
        -o "Dir::Cache=$work/cache" -o Dir::Cache::archives=archives \
        -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1 "$@"
}

echo "halfspace: fetching SDL2 for $arch into $root; this is done once"
private_apt update || fail "this system's apt sources do not offer that architecture"
private_apt install -y --download-only --no-install-recommends libsdl2-2.0-0 || fail "apt-get failed"
(cd "$work/cache/archives" && private_apt download libsdl2-dev) || fail "apt-get failed"
for package in "$work"/cache/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done
# Newer releases leave this link to a package that is not among them.
[[ -e $root/lib ]] || ln -s usr/lib "$root/lib"
touch "$root/complete"
