#!/usr/bin/env bash
# windows-sdl.sh PREFIX: builds a static SDL2 for Windows in PREFIX, unless it is there already.
# Debian has no mingw build of it, so the source is that of this system's libsdl2 package, or the
# folder that SDL2_SOURCE names.
set -euo pipefail

declare -r prefix=$1
here=$(realpath "${BASH_SOURCE%/*}")
# Made again when this recipe changes.
stamp=$prefix/$(sha256sum <"${BASH_SOURCE[0]}" | cut -c1-16).done
[[ ! -e $stamp ]] || exit 0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

[[ -n ${SDL2_SOURCE:-} ]] || bash "$here/debian-source.sh" libsdl2-dev "$work/source" --skip-patches
declare -r source=${SDL2_SOURCE:-$work/source}

echo "halfspace: building SDL2 for Windows in $prefix; this is done once"
# Direct3D 9 is on every Windows and in wine, and shows one texture as well as any later version.
cmake -S "$source" -B "$work/build" -G Ninja --log-level=ERROR -Wno-dev \
    --toolchain "$here/../cmake/toolchains/windows.cmake" -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL2_DISABLE_SDL2MAIN=ON \
    -DSDL_{OPENGL,OPENGLES,VULKAN,SENSOR,LOCALE,POWER,OFFSCREEN}=OFF >/dev/null
cmake --build "$work/build"
cmake --install "$work/build" >/dev/null
touch "$stamp"
