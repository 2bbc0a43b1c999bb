#!/usr/bin/env bash
# costs.sh BUILD_DIR [CASE...]: counts the instructions that reading each kind of file takes, at its
# usual size and at ten and a hundred times that. It prints the cost of each item, and fails if
# an item costs more than twice as much in a larger file.
# shellcheck disable=SC2317 # the functions that write the files are called by name
set -euo pipefail

declare -r program=$1/halfspace read_scores=$1/tests/limits/read_scores
shift
scratch=$(mktemp -d)
declare -r scratch mod=$scratch/mod
trap 'rm -rf "$scratch"' EXIT

# Each is: the function that writes it; what is counted; the usual number; how many sizes fit.
declare -ra cases=(
    "keys;Keys in a table, searched for a misspelt one;1000;3"
    "models;Models in a game's file, each with a glow;50;2"
    "parts;Parts of a model;200;3"
    "hulls;Hulls of 32 points;20;3"
    "columns;Columns of a Fortress map;400;3"
    "metres;Metres of a Loop course;1500;2"
    "patterns;Pipe patterns;50;2"
    "sounds;Sounds, written with dotted keys;36;3"
    "notes;Notes of a tune;900;3"
    "files;Files in a mod;10;3"
    "lines;Lines of an input script;1000;3"
    "triangles;Triangles of an OBJ file;5000;3"
    "corners;Corners of one star-shaped OBJ face;100;3"
    "materials;OBJ materials;100;3"
    "scores;Scores, all equal;150;3"
    "ticks;Ticks of a Fortress replay, verified;3600;2"
)

# What each function leaves to be run, and the exit code that it must give.
declare -a command
declare -i code

# repeat COUNT FORMAT: prints FORMAT for each number from 1, which it may use up to twice.
repeat() { awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; ++i) printf format, i, i }'; }

view() { command=("$program" view "$1" --json --size 8x8 --threads 1); }

# into PATH: adds its input to that file of the mod, which is then to be checked.
into() {
    mkdir -p "$(dirname "$mod/$1")"
    echo 'name = "Large"' >"$mod/mod.toml"
    cat >>"$mod/$1"
    command=("$program" check "$mod")
}

# into_sound FILE: the same for Pipe's sound. It is run, since `check` refuses what nothing plays.
into_sound() {
    into "audio/pipe/$1"
    command=("$program" run pipe --mod "$mod" --ticks 1 --size 8x8 --threads 1)
}

keys() {
    { echo '[m]' && repeat "$1" 'key%06d = 1\n'; } >"$scratch/a.toml"
    view "$scratch/a.toml"
    code=1
}

models() {
    into invaders/models.toml < <(cat assets/invaders/models.toml &&
        repeat "$1" '[m%d]\nparts = [{ box = [1, 1, 1], color = "fire" }]\n')
    into invaders/view.toml < <(cat assets/invaders/view.toml &&
        repeat "$1" '[glows.m%d]\ncolor = "fire"\nradius = 1\n')
}

parts() {
    repeat "$1" '[[m.parts]]\nbox = [1, 1, 1]\ncolor = "fire"\n' >"$scratch/a.toml"
    view "$scratch/a.toml"
}

hulls() {
    declare points
    points=$(awk 'BEGIN { for (i = 0; i < 32; ++i) {
        y = (i - 15.5) / 16; r = sqrt(1 - y * y)
        printf "[%.3f, %.3f, %.3f], ", r * cos(2.4 * i), y, r * sin(2.4 * i) } }')
    repeat "$1" "[[m.parts]]\nhull = [$points]\ncolor = 'fire'\n" >"$scratch/a.toml"
    view "$scratch/a.toml"
}

columns() {
    declare lane
    lane=$(repeat $((($1 + 14) / 15)) P)
    into fortress/maps/bastion.toml < <(
        echo "name = 'LONG'" && echo 'outer = [' &&
            repeat 15 "'''\n$(repeat 5 "$lane\\\\n")''',\n" && echo ']'
    )
}

metres() {
    into loop/courses/mesa.toml < <(
        printf 'medals = [60, 80, 100]\nheight = 26\nroute = []\nroad = [{ run = 60 },\n' &&
            repeat $(($1 / 100)) '{ run = 100, put = [{ a = "gem", count = 5 }] },\n' &&
            echo '{ run = 100, put = [{ a = "goal" }] }]'
    )
}

patterns() {
    into pipe/patterns.toml < <(cat assets/pipe/patterns.toml &&
        repeat "$1" '[patterns.p%d]\nbeat = 0.5\nrepeat = 8\nrows = "A..o"\n')
}

sounds() { into_sound more.toml < <(repeat "$1" 'sounds.s%d.wave = "fm"\nsounds.s%d.decay = 1\n'); }

notes() {
    into_sound more.toml < <(printf '[tunes.t]\ntempo = 120\ntracks.a.sound = "tone"\n' &&
        echo "tracks.a.notes = '$(repeat "$1" 'C4 ')'" && echo '[sounds.tone]' && echo 'wave = "fm"')
}

files() {
    declare -i number
    for ((number = 0; number < $1; ++number)); do
        into_sound "$number.toml" <<<"sounds.s$number = { wave = 'fm' }"
    done
}

lines() {
    repeat "$1" '3 left fire\n' >"$scratch/script"
    command=("$program" run invaders --input "$scratch/script" --ticks 1 --size 8x8 --threads 1)
}

triangles() {
    { printf 'v 0 0 0\nv 0 1 0\n' &&
        repeat $((($1 + 1) / 2)) 'v %06d.5 0 0\nv %06d.5 1 0\nf -4 -3 -1 -2\n'; } >"$scratch/a.obj"
    view "$scratch/a.obj"
}

corners() {
    declare -ri count=$(($1 < 3 ? 3 : $1))
    awk -v count="$count" 'BEGIN { for (i = 0; i < count; ++i) {
        angle = 6.283185 * i / count; radius = 2 + i % 2
        printf "v %.7f %.7f 0\n", radius * cos(angle), radius * sin(angle) } }' >"$scratch/a.obj"
    echo "f $(repeat "$count" '%d ')" >>"$scratch/a.obj"
    view "$scratch/a.obj"
}

materials() {
    repeat "$1" 'newmtl m%06d\nKd 1 0.5 0\n' >"$scratch/a.mtl"
    { printf 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n' &&
        repeat "$1" 'usemtl m%06d\nf 1 2 3\n'; } >"$scratch/a.obj"
    view "$scratch/a.obj"
}

scores() {
    declare -r place='game = "pipe", difficulty = "easy", level = 2, stage = 1, date = "2031-04-09"'
    { echo 'scores = [' &&
        repeat "$1" "{ initials = 'ACE', score = 5, $place, replay = 'r%06d.hsr' },\n" &&
        echo ']'; } >"$scratch/scores.toml"
    command=("$read_scores" "$scratch/scores.toml")
}

ticks() {
    "$program" run fortress --difficulty easy --ticks "$1" --record "$scratch/a.hsr" --json |
        grep -q "\"ticks\":$1," || { echo "ticks $1: the run ends sooner" >&2 && return 1; }
    command=("$program" replay "$scratch/a.hsr" --verify --threads 1)
}

# measure CASE COUNT: prints the instructions of the whole program.
measure() {
    rm -rf "$mod"
    code=0
    "$1" "$2" || return
    declare -i status=0
    valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file="$scratch/count" \
        --log-file="$scratch/log" "${command[@]}" >/dev/null 2>"$scratch/errors" || status=$?
    if ((status != code)); then
        echo "$1 $2: exit code $status: $(cat "$scratch/errors")" >&2
        return 1
    fi
    sed -n 's/^summary: //p' "$scratch/count"
}

echo '| Item | Usual number | Each, at that | At 10 times | At 100 times |'
echo '|---|--:|--:|--:|--:|'
declare -i failed=0 count step each before
declare entry name title usual sizes base total row
for entry in "${cases[@]}"; do
    IFS=';' read -r name title usual sizes <<<"$entry"
    if (($# > 0)) && [[ " $* " != *" $name "* ]]; then
        continue
    fi
    # A file of one item gives the cost of all else that the program does.
    base=$(measure "$name" 1)
    row="| $title | $usual |"
    for ((step = 0, count = usual; step < 3; ++step, count *= 10)); do
        if ((step >= sizes)); then
            row+=" |"
            continue
        fi
        total=$(measure "$name" $count)
        each=$(((total - base) / (count - 1)))
        row+=" $each |"
        if ((step == 0)); then
            before=$each
        elif ((each > 2 * before)); then
            echo "$name: the cost is not linear" >&2
            failed=1
        fi
    done
    echo "$row"
done
exit $failed
