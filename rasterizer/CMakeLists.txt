cmake_minimum_required(VERSION 3.21)
project(halfspace_raster VERSION 0.1.0 LANGUAGES CXX)

include(CheckCXXSourceCompiles)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(Flags.cmake)
include(Headers.cmake)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_library(halfspace_raster STATIC
  src/chunk.cpp src/clip.cpp src/kernel_scalar.cpp src/mipmaps.cpp src/plan.cpp src/renderer.cpp)
add_library(halfspace::raster ALIAS halfspace_raster)
halfspace_flags(halfspace_raster)
target_include_directories(halfspace_raster
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
# Link-time optimisation or a unity build could move code for one instruction set into another's
# callers.
set_target_properties(halfspace_raster PROPERTIES
  EXPORT_NAME raster INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON)
# A parent project with no build type should still get a fast rasterizer.
target_compile_options(halfspace_raster PRIVATE -fno-lto $<$<CONFIG:>:-O2>)

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR is free text in a cross build.
function(halfspace_compiles_for condition result)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles("#if !(${condition})\n#error no\n#endif\nint main() {}" ${result})
endfunction()
halfspace_compiles_for("defined(__x86_64__)" HALFSPACE_X86_64)
halfspace_compiles_for("defined(__ARMEL__) && __ARM_ARCH >= 7 && defined(__ARM_FP)" HALFSPACE_ARMV7)
halfspace_compiles_for("defined(__AARCH64EL__) || defined(__wasm_simd128__)" HALFSPACE_OTHER_SIMD128)

if(HALFSPACE_X86_64 OR HALFSPACE_ARMV7 OR HALFSPACE_OTHER_SIMD128)
  halfspace_headers(halfspace_raster PRIVATE simde/x86/sse4.1.h libsimde-dev)
  target_sources(halfspace_raster PRIVATE src/kernel_simd128.cpp)
  target_compile_definitions(halfspace_raster PRIVATE HALFSPACE_HAS_SIMD128)
endif()
if(HALFSPACE_ARMV7)
  set_source_files_properties(src/kernel_simd128.cpp PROPERTIES COMPILE_OPTIONS -mfpu=neon)
endif()
if(HALFSPACE_X86_64)
  target_sources(halfspace_raster PRIVATE src/kernel_avx2.cpp)
  target_compile_definitions(halfspace_raster PRIVATE HALFSPACE_HAS_AVX2)
  set_source_files_properties(src/kernel_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
endif()

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/halfspace)
install(TARGETS halfspace_raster EXPORT halfspace ARCHIVE COMPONENT raster)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT raster)
install(EXPORT halfspace NAMESPACE halfspace:: FILE halfspace-config.cmake
        DESTINATION ${config_dir} COMPONENT raster)
write_basic_package_version_file(halfspace-config-version.cmake COMPATIBILITY AnyNewerVersion)
# Paths in the pkg-config file start from the file itself, so the installed tree can be moved.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(halfspace.pc.in halfspace.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/halfspace-config-version.cmake
        DESTINATION ${config_dir} COMPONENT raster)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/halfspace.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT raster)
