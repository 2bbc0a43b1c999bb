#!/usr/bin/env bash
# slips_test.sh COMPILER SOURCE_FOLDER: each slip in slips.cpp must stop the build with one error,
# which says how to mend it.
set -euo pipefail

compiler=$1 source=$2

compile() {
    "$compiler" -std=c++20 -fsyntax-only -I"$source/src" -DSLIP="$1" "$source/tests/games/slips.cpp" 2>&1
}

expect() {
    local advice=$1 slip output
    for slip in "${@:2}"; do
        if output=$(compile "$slip"); then
            echo "slip $slip compiles" >&2
            exit 1
        fi
        if [[ $output != *"$advice"* || $(grep -c 'error:' <<<"$output") != 1 || $(wc -l <<<"$output") -gt 20 ]]; then
            printf 'slip %s should give one short error with "%s", and gave:\n%s\n' "$slip" "$advice" "$output" >&2
            exit 1
        fi
    done
}

compile 0
expect "use std::array" 1 2
expect "touch(A&, Body&, B&, Body&, Vec3)" 3 4 5
expect "behave(Kind&, Body&)" 6
expect "draw(const Kind&, const Body&)" 7
