#!/usr/bin/env bash
# programs_test.sh FOLDER: runs the benchmark's programs in FOLDER as a user would. Nothing here
# depends on how long anything takes.
set -euo pipefail

declare -r programs=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect STATUS TEXT PROGRAM [ARGUMENT...]
expect() {
    local output
    local -i status=0
    output=$("$programs/$3" "${@:4}" 2>&1) || status=$?
    if ((status != $1)) || [[ $output != *"$2"* ]]; then
        printf 'wanted status %s and "%s" from %s, but got %s:\n%s\n' "$1" "$2" "${*:3}" "$status" "$output"
        exit 1
    fi
}

expect 0 "$("$programs/raster_frames" pipe scalar 1 64x48)" raster_frames pipe scalar 3 64x48
expect 2 "the scenes are: tiny" raster_frames huge scalar 1
expect 2 "these do: scalar" raster_frames pipe mmx 1
expect 2 "FRAMES must be" raster_frames pipe scalar 0
expect 2 "like 640x480" raster_frames pipe scalar 1 640

printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\n' >"$scratch/points.obj"
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >"$scratch/face.obj"
expect 0 "| mesh-obj | halfspace " bench_report --mesh "$scratch/face.obj" --filter '^mesh.*/[a-z]*$' \
    --repeats 2 --turn-ms 0 --out "$scratch/out" --pictures "$scratch/pictures"
grep -q '"primitives": 1,' "$scratch/out/results.json"
grep -q '| mesh-obj ' "$scratch/out/results.md"
test -s "$scratch/pictures/mesh-obj-halfspace.png"
expect 2 "points.obj: it has no faces" bench_report --mesh "$scratch/points.obj"
expect 0 "- halfspace on arena: " bench_report --arena "$scratch/nowhere" --filter '^arena/halfspace$'
expect 2 "no case matches" bench_report --filter nothing
expect 2 "not a regular expression" bench_report --filter '('
expect 2 "--repeats" bench_report --repeats 0

if [[ -x $programs/raster_bench ]]; then
    expect 0 "small/halfspace/scalar" raster_bench --benchmark_list_tests=true --benchmark_filter=halfspace
    expect 1 "skipping arena/halfspace: " raster_bench --arena "$scratch/nowhere" --benchmark_filter=^arena/
    expect 0 "--mesh" raster_bench --help
    expect 2 "--wrong" raster_bench --wrong
fi
