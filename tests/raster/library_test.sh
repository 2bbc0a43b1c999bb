#!/usr/bin/env bash
# library_test.sh SOURCE_DIR BUILD_DIR CXX CC: builds the examples outside the checkout in each of the
# three ways that the manual offers, and checks the pictures of one in C++ and one in C.
set -euo pipefail

source_dir=$1
build_dir=$2
export CXX=$3 CC=$4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$source_dir/rasterizer/examples" .

check() {
    "$2" >"$1.ppm"
    # The triangle is 280 by 200 pixels, and no pixel centre lies on its edges.
    local covered
    covered=$(tail -n +2 "$1.ppm" | grep -cv '^0 0 0$')
    [[ $covered == 28000 ]] || { echo "$1: $covered pixels are covered, not 28000" && exit 1; }
    echo "$1: ok"
}

check_c() {
    "$2" | cmp - <("$build_dir/tests/raster/example_floor")
    echo "$1, from C: ok"
}

with_cmake() {
    cmake -S examples -B "$1" -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON --no-warn-unused-cli "${@:2}"
    cmake --build "$1"
    check "$1" "$1/triangle"
    check_c "$1" "$1/floor"
}

# The installed tree must work from wherever it is moved to.
cmake --install "$build_dir" --component raster --prefix "$scratch/first"
mv first installed
with_cmake find_package -DCMAKE_PREFIX_PATH="$scratch/installed"

pc_file=$(find "$scratch/installed" -name halfspace.pc)
read -ra flags < <(PKG_CONFIG_LIBDIR=${pc_file%/*} pkg-config --cflags --libs halfspace)
"$CXX" -std=c++20 examples/triangle.cpp "${flags[@]}" -o by_pkg_config
check pkg-config ./by_pkg_config

read -ra flags < <(PKG_CONFIG_LIBDIR=${pc_file%/*} pkg-config --cflags --libs halfspace-c)
"$CC" -std=c99 -pedantic-errors examples/floor.c "${flags[@]}" -o c_by_pkg_config
library=$(find "$scratch/installed" -name libhalfspace.so)
LD_LIBRARY_PATH=${library%/*} check_c pkg-config ./c_by_pkg_config
[[ $(readelf -d c_by_pkg_config) == *'[libhalfspace.so.1]'* ]] || { echo "the SONAME is wrong" && exit 1; }
# It exports the functions of its header, and nothing else.
diff <(nm --dynamic --defined-only "$library" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort) \
    <(grep -oP '^HS_API .*?\Khs_\w+' "$scratch/installed/include/halfspace/raster.h" | sort)

# A project without a C++ compiler.
mkdir c_only
cat >c_only/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(c_only LANGUAGES C)
find_package(halfspace REQUIRED)
add_executable(floor ../examples/floor.c)
target_link_libraries(floor PRIVATE halfspace::raster_c)
END
cmake -S c_only -B c_only/build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/installed"
cmake --build c_only/build
check_c c_only c_only/build/floor

# A repository of the files as they are now, committed or not.
mkdir repository
tar -C "$source_dir" --exclude=./build --exclude=./.git -cf - . | tar -C repository -xf -
git -C repository init -q -b main
git -C repository add -A
git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm test
with_cmake fetch_content -DHALFSPACE_GIT="file://$scratch/repository" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0

built=$(find fetch_content -name '*.a' -printf '%f ')
[[ $built == 'libhalfspace_raster.a ' ]] || { echo "more than the rasterizer was built: $built" && exit 1; }
# Without optimisation nothing is inlined away, so a shared inline function would show here.
cmake -DNM=nm "-DOBJECTS=$(find fetch_content -name 'kernel_*.o' -printf '%p;')" \
    -P "$source_dir/tests/raster/check_symbols.cmake"
