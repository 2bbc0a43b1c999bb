#!/usr/bin/env bash
# budget.sh [GAME...]: counts the instructions of the armhf build at 320x240 under qemu, and fails if
# a game's tick with its frame and sound is over its budget. docs/develop/ports.md gives the method.
set -euo pipefail
# shellcheck source=tests/ports/common.sh
source tests/ports/common.sh

declare -r native=${NATIVE_BUILD:-build/package} arm=build/handheld-armhf
declare -ri moments=${MOMENTS:-400} getppid=64
# In millions: the mean, and the mean of the busiest hundredth.
declare -r usual_budget="8 12"
declare -rA budgets=([flight]="10 15")
declare -a games=("$@")
((${#games[@]} > 0)) || list_games "$native/halfspace"

bash bench/arm/build-counter.sh "$scratch/counter.so" qemu-arm arm-linux-gnueabihf-g++

for game in "${games[@]}"; do
    "$native/bench/arm/tick_cost" sample "$game" $moments "$scratch/moments"
    # A line for each moment: its total, tick, scene, rasterizing and sound, and its number.
    qemu-arm -cpu cortex-a7 -L build/sysroot-armhf -plugin "$scratch/counter.so,mark=$getppid" \
        $arm/bench/arm/tick_cost play "$game" "$scratch/moments" 2>&1 |
        awk '$1 == "mark" { at[n++ % 5] = $2 / 1e6; if (n % 5 == 0)
            print at[4] - at[0], at[1] - at[0], at[2] - at[1], at[3] - at[2], at[4] - at[3], n / 5 }' |
        sort -rg >"$arm/$game-costs.txt"
    read -r mean_budget busiest_budget <<<"${budgets[$game]:-$usual_budget}"
    read -r mean tick scene raster sound busiest < <(awk -v top=$(((moments + 99) / 100)) '
        { for (i = 1; i <= 5; ++i) sum[i] += $i; if (NR <= top) high += $1 }
        END { for (i = 1; i <= 5; ++i) printf "%.2f ", sum[i] / NR; printf "%.2f\n", high / top }' \
        "$arm/$game-costs.txt")
    check "$game: tick $tick + scene $scene + rasterizing $raster + sound $sound = $mean million of $mean_budget; busiest hundredth $busiest of $busiest_budget" \
        awk "BEGIN { exit !($mean <= $mean_budget && $busiest <= $busiest_budget) }"
done

finish budget
