#!/usr/bin/env bash
# lint.sh BUILD_DIR: checks the layout of all C++, the scripts, and then everything that is compiled.
set -euo pipefail

declare -r build=$1

# files PATTERN...: those that git has or would take, separated by NULs.
files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

echo "clang-format"
files '*.cpp' '*.hpp' | xargs -0 "${CLANG_FORMAT:-clang-format-19}" --dry-run -Werror

echo "shellcheck"
files '*.sh' .ci/run | xargs -0 shellcheck

echo "clang-tidy"
# A file that this configuration leaves out has no compile command to be checked with.
files '*.cpp' | while IFS= read -r -d '' file; do
    if grep -qF "/$file\"" "$build/compile_commands.json"; then
        printf '%s\0' "$file"
    else
        echo "not built here, so not checked: $file" >&2
    fi
done | xargs -0 -n 1 -P "$(nproc)" "${CLANG_TIDY:-clang-tidy-19}" -p "$build" --quiet \
    --extra-arg=-fno-caret-diagnostics # drops the count of warnings in system headers
