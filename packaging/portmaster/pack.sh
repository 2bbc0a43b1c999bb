#!/usr/bin/env bash
# pack.sh PROGRAM ZIG: makes build/portmaster/halfspace.zip from the three handheld builds. PROGRAM is
# one for this machine, and draws the screenshot. Beside the zip it leaves the folder `halfspace`,
# laid out as PortMaster's own repository wants it, and the libretro cores for each CPU.
set -euo pipefail

declare -r program=$1 zig=$2 here=${BASH_SOURCE%/*} out=build/portmaster
declare -r port=$out/halfspace zipped=$out/zip

rm -rf "$out"
mkdir -p "$port/halfspace/licenses" "$zipped"
cp "$here"/{port.json,README.md,gameinfo.xml} "$port"
install -m 755 "$here/Halfspace.sh" "$port"
cp "$here/halfspace.gptk" "$port/halfspace"
"$program" run fortress --ticks 1500 --size 640x480 --shot "$port/screenshot.png" >/dev/null

cp LICENSE "$port/halfspace/licenses/LICENSE.halfspace.txt"
cp "$here/../third-party.txt" "$port/halfspace/licenses/LICENSE.third-party.txt"
zig_library=$("$zig" env | sed -n 's/.*lib_dir"\? *[=:] *"\(.*\)".*/\1/p')
cp "$zig_library/libcxx/LICENSE.TXT" "$port/halfspace/licenses/LICENSE.libc++.txt"

for cpu in aarch64 armhf x86_64; do
    cp "build/handheld-$cpu/halfspace" "$port/halfspace/halfspace.$cpu"
    mkdir "$out/libretro-$cpu"
    cp "build/handheld-$cpu"/halfspace_libretro.{so,info} "$port"/halfspace/licenses/* "$out/libretro-$cpu"
done

# In a zip, all but the script goes into the port's folder.
cp -r "$port"/{Halfspace.sh,halfspace} "$zipped"
cp "$port"/{port.json,README.md,gameinfo.xml,screenshot.png} "$zipped/halfspace"
(cd "$zipped" && zip -qrX9 ../halfspace.zip .)
rm -r "$zipped"
echo "halfspace: made $out/halfspace.zip"
