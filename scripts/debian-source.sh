#!/usr/bin/env bash
# debian-source.sh PACKAGE FOLDER [FLAG...]: unpacks the source of one of this system's packages as
# FOLDER, unless that is there already. The flags are dpkg-source's, such as --skip-patches. Builds
# for other systems compile from it what Debian has built only for this one.
set -euo pipefail

declare -r package=$1 folder=$2
[[ ! -d $folder ]] || exit 0

fail() {
    echo "halfspace: cannot fetch the source of $package: $*" >&2
    exit 1
}

command -v apt-get >/dev/null || fail "this system has no apt-get"
command -v dpkg-source >/dev/null || fail "install dpkg-dev"
# Beside the folder, which is then either whole or not there.
mkdir -p "$(dirname "$folder")"
work=$(mktemp -d "$(realpath "$folder").XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/cache"

# With a state of its own, so that the system's stays as it is and no root is needed.
declare -ra state=(-qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")

echo "halfspace: fetching the source of $package into $folder"
LC_ALL=C apt-cache madison "$package" |
    sed -nE 's#^.*\| *([^ ]+) ([^ /]+)/([^ ]+) .* Packages$#deb-src \1 \2 \3#p' >"$work/offers"
if [[ ! -s $work/offers ]]; then
    # A container often has no package lists, but still says where they come from.
    # shellcheck disable=SC2016 # the fields are apt's
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' 'Component: main' >"$work/offers"
fi
sort -u "$work/offers" >"$work/sources.list"
apt-get "${state[@]}" update || echo "halfspace: that failed in part; trying the lists as they are"
# A mirror may list a version whose files it lacks, so each is tried, from the newest.
mapfile -t versions < <(apt-cache "${state[@]}" showsrc "$package" |
    awk '$1 == "Package:" { name = $2 } $1 == "Version:" { print name "=" $2 }' | sort -ruV)
touch "$work/errors"
for version in "${versions[@]}" ""; do
    [[ -n $version ]] || fail "apt's sources do not have it. $(<"$work/errors")"
    (cd "$work" && apt-get "${state[@]}" source --download-only --only-source "$version") \
        2>"$work/errors" && break
    echo "halfspace: $version is not to be had; trying an older one"
    rm -f "$work"/*.dsc
done
# apt has checked the files against its signed lists.
dpkg-source -q --no-check "${@:3}" -x "$work"/*.dsc "$work/source" || fail "dpkg-source failed"
# Another build may have got there first.
mv -T "$work/source" "$folder" 2>/dev/null || [[ -d $folder ]] || fail "cannot write $folder"
