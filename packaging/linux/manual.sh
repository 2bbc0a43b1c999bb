#!/usr/bin/env bash
# manual.sh PROGRAM DATE: prints the man page. Its commands and flags are those of PROGRAM's own
# help, so the two cannot differ.
set -euo pipefail

declare -r program=$1 date=$2
help=$("$program" --help)
mapfile -t commands < <(sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p' <<<"${help/SUBCOMMANDS/Subcommands}")
((${#commands[@]} > 0))

# entries [SKIPPED]: turns the arguments and flags of a help text into a list, less the lines that
# are in SKIPPED too. A long flag has its meaning on a line of its own.
entries() {
    sed '/^Subcommands:/,$d' | grep '^  ' | grep -vxFf <(echo "${1:-}") |
        sed -E 's/\\/\\e/g; s/-/\\-/g; s/^ {1,8}([^ ])/.TP\n\\fB\1/; s/^ +//; s/  +/\n/; s/ REQUIRED//' |
        sed -E 's/^\\fB.*/&\\fR/; s/\\-,\\-/\\-, \\-/'
}

cat <<END
.TH HALFSPACE 6 $date "$("$program" --version)" Games
.SH NAME
halfspace \\- a retro arcade drawn by an exact software rasterizer
.SH SYNOPSIS
.B halfspace
.RI [ command ]
.RI [ options ]
.SH DESCRIPTION
With no command,
.B halfspace
opens the arcade.
Left and right choose a game, and Space or a pad's A starts it.
The arrows steer, Space fires, X is the second button, C changes the camera,
R rewinds and P pauses.
.PP
A replay shows the same frames, bit for bit, on every CPU.
.SH OPTIONS
These go with any command.
$(entries <<<"$help")
.SH COMMANDS
END
for command in "${commands[@]}"; do
    text=$("$program" "$command" --help)
    printf '.SS %s\n%s.\n' "$command" "${text%%$'\n'*}"
    entries "$help" <<<"$text" || true
done
cat <<'END'
.SH ENVIRONMENT
.TP
.B XDG_DATA_HOME
Takes the place of
.IR ~/.local/share .
.TP
.B SDL_GAMECONTROLLERCONFIG
Describes a pad that SDL does not know.
.SH FILES
.TP
.I ~/.local/share/halfspace
Settings, scores, replays and screenshots.
.SH EXIT STATUS
0 on success, 2 for a command line that makes no sense, and 1 for any other
failure.
.SH EXAMPLES
Record the autopilot, and check the recording:
.PP
.nf
halfspace run fortress \-\-record flight.hsr
halfspace replay flight.hsr \-\-verify
.fi
.PP
Start a mod, and play it while you edit its files:
.PP
.nf
halfspace export my\-mod fortress
halfspace play fortress \-\-mod my\-mod
.fi
.SH SEE ALSO
The player's manual, in
.IR share/doc/halfspace/docs/play/manual.md ,
and
.I modding.md
beside it.
END
