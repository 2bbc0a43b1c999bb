#!/usr/bin/env bash
# lint.sh BUILD_DIR: checks the layout of all C and C++, the scripts, and then everything that is compiled.
set -euo pipefail

declare -r build=$1

# files PATTERN...: those that git has or would take, separated by NULs.
files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

echo "clang-format"
files '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 "${CLANG_FORMAT:-clang-format-19}" --dry-run -Werror

echo "shellcheck"
files '*.sh' .ci/run | xargs -0 shellcheck

echo "clang-tidy"
bash scripts/tidy.sh "$build"
