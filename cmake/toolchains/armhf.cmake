set(CMAKE_SYSTEM_PROCESSOR arm)
set(triplet arm-linux-gnueabihf)
set(emulator qemu-arm)
# The Cortex-A7 of the cheapest handhelds. Debian's default for armhf has no NEON.
set(CMAKE_CXX_FLAGS_INIT "-mcpu=cortex-a7 -mfpu=neon-vfpv4")
include(${CMAKE_CURRENT_LIST_DIR}/debian-cross.cmake)
