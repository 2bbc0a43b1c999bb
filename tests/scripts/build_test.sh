#!/usr/bin/env bash
# build_test.sh SOURCE: what CMake asks of the machine. It configures, and compiles nothing.
set -euo pipefail

declare -r source_dir=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() { echo "$*" >&2 && exit 1; }

# `make libretro` asks for no SDL, and its configuration does without.
plan=$(make -C "$source_dir" --no-print-directory --dry-run libretro SETUP=yes)
[[ $(grep setup.sh <<<"$plan") != *window* ]] || fail "make libretro installs SDL"
read -ra configure < <(grep -e --preset <<<"$plan")
(cd "$source_dir" && "${configure[@]}" -B "$work/core" --no-warn-unused-cli -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON)
commands=$(ninja -C "$work/core" -t commands halfspace_libretro halfspace)
[[ $commands == *halfspace_libretro.so* && $commands != *SDL2* ]] || fail "the core needs SDL"

# A library that the program includes is one that CMake has found, and that set-up installs.
# minizip is compiled from its source, and so is found another way.
headers=$(grep -rhoP '#include <\K(?!sys/|emscripten/|halfspace/|minizip/)[^>]+/[^>]+' "$source_dir"/{src,games})
for header in $headers; do
    compgen -G "$work/core/src/*/third_party/$header" >/dev/null || fail "CMake does not look for <$header>"
    grep -q "^build  *<${header%%/*}/" "$source_dir/scripts/packages.txt" || fail "set-up lacks <$header>"
done

# One that is missing is named by its package, before anything is compiled.
cat >"$work/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.21)
project(lacking NONE)
include("$source_dir/rasterizer/Headers.cmake")
halfspace_headers(any PRIVATE absent/absent.hpp libabsent-dev)
END
said=$(cmake -S "$work" -B "$work/lacking" 2>&1) && fail "a missing library was not noticed"
[[ $said == *libabsent-dev* ]] || fail "its package was not named: $said"
echo "all passed"
