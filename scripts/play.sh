#!/usr/bin/env bash
# play.sh PROGRAM [ARGUMENT...]: starts the arcade or, with no display, pictures it instead.
set -euo pipefail

declare -r program=$1 sheet=build/fortress.png
shift

if (($# > 0)) || [[ $("$program" info --json) != *'"display":null'* ]]; then
    exec "$program" "$@"
fi
echo "halfspace: there is no display, so the autopilot flies the fortress instead."
"$program" run fortress --pilot auto --sheet "$sheet"
echo "halfspace: the flight is pictured in $PWD/$sheet"
