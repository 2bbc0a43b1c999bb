#!/usr/bin/env bash
# setup.sh GROUP...: makes sure that those groups of packages.txt are present. On Debian and Ubuntu
# it installs what is missing, saying so; elsewhere it names the packages.
set -euo pipefail

declare -a needed=() optional=() as_root=()

say() { printf 'halfspace: %s\n' "$*"; }

# give_up REASON: the end of the road, unless only optional packages are missing.
give_up() {
    if ((${#needed[@]} == 0)); then
        say "going on without ${optional[*]} ($1)"
        exit 0
    fi
    {
        say "cannot install what is missing: $1."
        say "please install these (named as on Debian and Ubuntu): ${needed[*]//|/ or }"
        say "if they are there already, add SETUP=no to the make command."
    } >&2
    exit 1
}

# is_present PROOF[|PROOF...]
is_present() {
    local proof
    for proof in ${1//|/ }; do
        if [[ $proof == \<*\> ]]; then
            # shellcheck disable=SC2086 # CXX and CXXFLAGS may each hold several words
            printf '#if !__has_include(%s)\n#error\n#endif\n' "$proof" |
                ${CXX:-c++} ${CXXFLAGS:-} -x c++ -E - &>/dev/null && return
        elif command -v "$proof" >/dev/null; then
            return
        fi
    done
    return 1
}

# first_offered PACKAGE[|PACKAGE...]: prints the first that apt can install.
first_offered() {
    local package
    for package in ${1//|/ }; do
        if [[ $(LC_ALL=C apt-cache policy "$package") =~ Candidate:\ [0-9] ]]; then
            echo "$package"
            return
        fi
    done
    return 1
}

apt_get() {
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
}

while read -r group proof package; do
    if [[ -n $group && " $* " == *" ${group%\?} "* ]] && ! is_present "$proof"; then
        if [[ $group == *\? ]]; then optional+=("$package"); else needed+=("$package"); fi
    fi
done <"${BASH_SOURCE%/*}/packages.txt"
((${#needed[@]} + ${#optional[@]} > 0)) || exit 0

command -v apt-get >/dev/null || give_up "this system has no apt-get"
if ((EUID != 0)); then
    command -v sudo >/dev/null || give_up "you are not root and there is no sudo"
    missing=$(printf '%s\n' "${needed[@]}" "${optional[@]}")
    missing=${missing//|/ or }
    say "these packages are missing: ${missing//$'\n'/, }"
    say "installing them with apt-get through sudo, which may ask for your password"
    sudo true || give_up "sudo refused"
    as_root=(sudo)
fi

say "updating the package lists"
# One broken third-party source fails the update, yet the lists that matter are usually fine.
apt_get -q update || say "that failed in part; trying the lists as they are"

declare -a chosen=()
for package in "${needed[@]}"; do
    name=$(first_offered "$package") ||
        give_up "apt does not offer ${package//|/ or } (Debian before 12 and Ubuntu before 24.04 are too old)"
    chosen+=("$name")
done
for package in "${optional[@]}"; do
    if name=$(first_offered "$package"); then chosen+=("$name"); fi
done
((${#chosen[@]} > 0)) || give_up "not offered by apt"

say "installing ${chosen[*]}"
apt_get install -y --no-install-recommends --no-remove "${chosen[@]}" || give_up "apt-get failed"
