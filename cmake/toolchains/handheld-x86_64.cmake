set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(triplet x86_64-linux-gnu)
# Any x86-64. The rasterizer finds AVX2 when it runs.
set(cpu_flags -mcpu=baseline)
set(sysroot sysroot-x86_64)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
