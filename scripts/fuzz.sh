#!/usr/bin/env bash
# fuzz.sh SECONDS [TARGET...]: runs the fuzzers of build/fuzz, or those named, two at a time and
# each for that much CPU time. Corpora, logs and findings stay in build/fuzz/runs/TARGET.
set -euo pipefail

declare -r programs=build/fuzz/tests/fuzz seconds=$1
shift

# fuzz TARGET: prints its line of the summary, and fails on a finding.
fuzz() {
    local -r target=$1 program=$programs/$1_fuzzer folder=build/fuzz/runs/$1
    local -r log=$folder/log
    local -a words=()
    local verdict="no finding" TIMEFORMAT='%U %S'
    rm -rf "$folder/seeds"
    mkdir -p "$folder/corpus" "$folder/findings"
    bash scripts/fixed-addresses.sh "$program" --start="$folder" || return
    [[ ! -s $folder/words ]] || words=(-dict="$folder/words")
    { time UBSAN_OPTIONS=print_stacktrace=1 bash scripts/fixed-addresses.sh "$program" \
        --cpu-seconds="$seconds" -timeout=0 -report_slow_units=86400 -print_final_stats=1 \
        -entropic_scale_per_exec_time=1 "${words[@]}" \
        -artifact_prefix="$folder/findings/" "$folder/corpus" "$folder/seeds"; } 2>"$log" ||
        verdict="FINDING: see $log"
    LC_ALL=C awk -v target="$target" -v verdict="$verdict" '
        /^#[0-9]+.* cov: / { edges = $4 }
        /^stat::number_of_executed_units/ { runs = $2 }
        { cpu = $1 + $2 }
        END { printf "%-13s %9d runs %6d edges %5d CPU seconds  %s\n", target, runs, edges, cpu, verdict }
    ' "$log"
    [[ $verdict == "no finding" ]]
}

declare -a targets=("$@")
if ((${#targets[@]} == 0)); then
    for program in "$programs"/*_fuzzer; do
        targets+=("$(basename "$program" _fuzzer)")
    done
fi

declare -i running=0 failed=0
for target in "${targets[@]}"; do
    if ((running == 2)); then
        wait -n || failed=1
        running+=-1
    fi
    fuzz "$target" &
    running+=1
done
for (( ; running > 0; running--)); do
    wait -n || failed=1
done
exit "$failed"
