cmake_minimum_required(VERSION 3.21)
project(halfspace_raster VERSION 0.2.0 LANGUAGES CXX)

include(CheckCXXSourceCompiles)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(Flags.cmake)
include(Headers.cmake)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_library(halfspace_raster STATIC
  src/chunk.cpp src/clip.cpp src/mipmaps.cpp src/plan.cpp src/renderer.cpp)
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
option(HALFSPACE_SCALAR "Build the scalar back end even where every CPU has SIMD" ON)
if(HALFSPACE_SCALAR OR NOT (HALFSPACE_X86_64 OR HALFSPACE_OTHER_SIMD128))
  target_sources(halfspace_raster PRIVATE src/kernel_scalar.cpp)
  target_compile_definitions(halfspace_raster PRIVATE HALFSPACE_HAS_SCALAR)
endif()
if(EMSCRIPTEN AND HALFSPACE_OTHER_SIMD128)
  # There it runs only when asked for, and unrolled it would be much of the download.
  set_source_files_properties(src/kernel_scalar.cpp PROPERTIES
    COMPILE_OPTIONS -Oz COMPILE_DEFINITIONS HALFSPACE_SMALL)
endif()
if(HALFSPACE_ARMV7)
  set_source_files_properties(src/kernel_simd128.cpp PROPERTIES COMPILE_OPTIONS -mfpu=neon)
endif()
if(HALFSPACE_X86_64)
  target_sources(halfspace_raster PRIVATE src/kernel_avx2.cpp)
  target_compile_definitions(halfspace_raster PRIVATE HALFSPACE_HAS_AVX2)
  set_source_files_properties(src/kernel_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
endif()

# The C interface, as a shared library with the static one inside it. It has another file name so
# that -lhalfspace_raster goes on finding the static one. The version is HS_ABI_VERSION.
set(soversion 1)
set(is_own_project OFF)
if(PROJECT_IS_TOP_LEVEL OR
   (CMAKE_PROJECT_NAME STREQUAL halfspace AND NOT CMAKE_CROSSCOMPILING AND NOT HALFSPACE_PACKAGE))
  set(is_own_project ON)
endif()
option(HALFSPACE_SHARED "Build and install the C library, even if nothing links it" ${is_own_project})
# Where there are no shared libraries, as on the web, it is a static one.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  add_library(halfspace_raster_c SHARED src/c_interface.cpp)
else()
  add_library(halfspace_raster_c STATIC src/c_interface.cpp)
endif()
add_library(halfspace::raster_c ALIAS halfspace_raster_c)
halfspace_flags(halfspace_raster_c)
target_link_libraries(halfspace_raster_c PRIVATE halfspace_raster)
target_include_directories(halfspace_raster_c
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(halfspace_raster_c PRIVATE
  HS_BUILDING_LIBRARY HALFSPACE_VERSION="${PROJECT_VERSION}" HALFSPACE_SOVERSION=${soversion})
# Its users need no C++ compiler.
set_target_properties(halfspace_raster_c PROPERTIES INTERFACE_COMPILE_FEATURES ""
  EXPORT_NAME raster_c OUTPUT_NAME halfspace UNITY_BUILD OFF
  SOVERSION ${soversion} VERSION ${soversion}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH})
if(APPLE)
  target_link_options(halfspace_raster_c PRIVATE LINKER:-exported_symbol,_hs_*)
elseif(UNIX AND has_shared_libraries)
  target_link_options(halfspace_raster_c PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

# halfspace_install(TARGET NAME LIBRARY LANGUAGE): the library, and its pkg-config file NAME.pc.
function(halfspace_install target name library language)
  install(TARGETS ${target} EXPORT halfspace
          ARCHIVE COMPONENT raster LIBRARY COMPONENT raster RUNTIME COMPONENT raster)
  # Paths in the pkg-config file start from the file itself, so the installed tree can be moved.
  file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(halfspace.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT raster)
endfunction()

halfspace_install(halfspace_raster halfspace halfspace_raster C++20)
if(HALFSPACE_SHARED)
  halfspace_install(halfspace_raster_c halfspace-c halfspace C99)
else()
  set_target_properties(halfspace_raster_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/halfspace)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT raster)
install(EXPORT halfspace NAMESPACE halfspace:: FILE halfspace-raster.cmake
        DESTINATION ${config_dir} COMPONENT raster)
write_basic_package_version_file(halfspace-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES halfspace-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/halfspace-config-version.cmake
        DESTINATION ${config_dir} COMPONENT raster)
