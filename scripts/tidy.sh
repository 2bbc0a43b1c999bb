#!/usr/bin/env bash
# tidy.sh BUILD_DIR [PATTERN [FLAG...]]: runs clang-tidy on all that a configuration compiles, or on
# the units whose paths match PATTERN. In a unity build a unit is a whole target, which is quicker.
set -euo pipefail

declare -r build=$1 pattern=${2:-.}
# Version 22 skips the system headers, and so takes a third of the time.
declare -r tidy=${CLANG_TIDY:-$(command -v clang-tidy-22 || echo clang-tidy-19)}
declare -a units
mapfile -t units < <(jq -r '.[].file' "$build/compile_commands.json" | sort -u |
    grep -v '_generated/embedded\.cpp$' | grep -E "$pattern")
if ((${#units[@]} == 0)); then
    echo "tidy.sh: $build compiles nothing that matches $pattern" >&2
    exit 1
fi

if [[ $pattern == . ]]; then
    compiled=$(printf '%s\n' "${units[@]}"; grep -h '^#include "/' "${units[@]}" || true)
    git ls-files --cached --others --exclude-standard -- '*.cpp' '*.c' | while IFS= read -r file; do
        [[ $compiled == *"/$file"* ]] || echo "not built here, so not checked: $file" >&2
    done
fi

# A unity file lies in the build folder, where the tests' own configuration would not be found.
for unit in "${units[@]}"; do
    if [[ ${unit#"$PWD"} == */tests/* ]]; then
        printf '%s\0' --config-file=tests/.clang-tidy "$unit"
    else
        printf '%s\0' --config-file=.clang-tidy "$unit"
    fi
done | xargs -0 -n 2 -P "$(nproc)" "$tidy" -p "$build" --quiet "${@:3}" \
    --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-unknown-warning-option
