#!/usr/bin/env bash
# check.sh [BUILD_DIR]: copies examples/template out of the checkout, builds it and plays it. With
# BUILD_DIR it finds an install of the engine that is built there. Without, it fetches the source and
# compiles the engine too, and plays the libretro core as well.
set -euo pipefail
# shellcheck source=tests/ports/common.sh
source tests/ports/common.sh

declare -r built=${1:-} project="$scratch/my game"
declare -r program=$project/build/starter
export XDG_DATA_HOME=$scratch/data
arcade_title="Star Catcher"

has() { [[ $1 == *"$2"* ]] || { echo "      '$2' is not in: $1" && false; }; }
lacks_text() { ! grep -qaE "$2" "$1"; }
build() { quietly cmake --build "$project/build"; }

cp -r examples/template "$project"
if [[ -n $built ]]; then
    # The installed tree must work from wherever it is moved to.
    quietly cmake --install "$built" --component raster --prefix "$scratch/first"
    quietly cmake --install "$built" --component engine --prefix "$scratch/first"
    mv "$scratch/first" "$scratch/installed engine"
    engine=-DCMAKE_PREFIX_PATH="$scratch/installed engine"
    check "the install has none of Halfspace's games" test -z "$(find "$scratch/installed engine" -ipath '*fortress*')"
else
    engine=-DHALFSPACE_SOURCE=$PWD
fi
quietly cmake -S "$project" -B "$project/build" -G Ninja "$engine" \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DHALFSPACE_WERROR=ON
build

check "its version" same "$("$program" --version)" "starter 1.0"
check "its help" has "$("$program" --help)" "Star Catcher: catch the stars before they land."
check "its one game" has "$("$program" info --json | tr -d ' \n')" '"games":["starter"]'
check "none of Halfspace's games" lacks_text "$program" '(fortress|flight|pipe|loop|invaders)/rules'
check "its content" quietly "$program" check
report=$("$program" run starter --ticks 900 --record "$scratch/run.hsr" --json)
check "the autopilot scores" grep -qE '"score": *[1-9]' <<<"$report"
check "its replay" quietly "$program" replay "$scratch/run.hsr" --verify

start_display 700x400
open_arcade "$program"
press space && press space
check "it plays in a window" eventually title_has "PLAYING STAR CATCHER"
press Escape
stop "$program_id"
check "its own data folder" same "$(ls "$XDG_DATA_HOME")" starter
check "the run is there" quietly "$program" replay "$XDG_DATA_HOME/starter/replays/starter-last.hsr" --verify

if [[ -z $built ]]; then
    headers=$(sed -n 's/^LIBRETRO_INCLUDE_DIR:PATH=//p' "$project/build/CMakeCache.txt")
    "${CXX:-c++}" -std=c++20 -isystem "$headers" tests/template/play_core.cpp -ldl -o "$scratch/play_core"
    check "its core" same "$("$scratch/play_core" "${program}_libretro.so" "$scratch/saves")" \
        "Star Catcher, starter_lines, frames"
    check "the core's run" quietly "$program" replay "$scratch/saves/starter/replays/starter-last.hsr" --verify
    check "the core's .info" grep -q '^display_name = "Star Catcher"' "${program}_libretro.info"
fi

# A file of the project takes the place of the engine's, however its name is capitalised.
"$program" export "$scratch/before" >/dev/null
check "the engine's assets" cmp assets/font.toml "$scratch/before/font.toml"
{ cat assets/font.toml && echo "# mine"; } >"$project/assets/Font.toml"
build
"$program" export "$scratch/after" >/dev/null
check "the project's lie over them" cmp "$project/assets/Font.toml" "$scratch/after/font.toml"

# refuses FROM TO MESSAGE: with that edit to the call, CMake stops and says so.
refuses() {
    local -r call=$(<examples/template/CMakeLists.txt)
    local said
    printf '%s\n' "${call/"$1"/"$2"}" >"$project/CMakeLists.txt"
    ! said=$(cmake "$project/build" 2>&1) && has "$(tr -s ' \n' ' ' <<<"$said")" "$3"
}
check "a title with no quotes" refuses '"Star Catcher"' 'Star Catcher' "'Catcher' is no keyword"
check "a title that the font lacks" refuses 'Star Catcher' 'Étoile' "draw one in arcade/logo.toml"
check "a slip in the assets' folder" refuses 'ASSETS assets' 'ASSETS asets' "asets, is not there"
check "an icon that is no PNG" refuses 'ASSETS' 'ICON starter.cpp ASSETS' "must be a PNG"
finish template
