halfspace_library(bench_adapters
  SOURCES adapter.cpp bare.cpp halfspace.cpp ${CMAKE_CURRENT_BINARY_DIR}/peers.cpp
  LINKS halfspace::bench_scenes
  PRIVATE_LINKS halfspace::threads)
target_compile_definitions(halfspace_bench_adapters PRIVATE HALFSPACE_VERSION="${PROJECT_VERSION}")

# halfspace_peer(NAME [HEADER FILE LIBRARY NAME] [SOURCES ...])
# Enters the rasterizer whose make_NAME is in NAME.cpp, if its header and library are installed.
function(halfspace_peer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;LIBRARY" "SOURCES")
  if(arg_LIBRARY)
    find_path(${name}_INCLUDE_DIR ${arg_HEADER})
    find_library(${name}_LIBRARY ${arg_LIBRARY})
    if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
      message(STATUS "The benchmark will skip ${name}: no ${arg_HEADER} or no lib${arg_LIBRARY}")
      set(peer_entries "${peer_entries}{\"${name}\", nullptr}, " PARENT_SCOPE)
      return()
    endif()
    target_include_directories(halfspace_bench_adapters SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
    target_link_libraries(halfspace_bench_adapters PRIVATE ${${name}_LIBRARY})
  endif()
  target_sources(halfspace_bench_adapters PRIVATE ${name}.cpp ${arg_SOURCES})
  set(peer_declarations
    "${peer_declarations}std::unique_ptr<Adapter> make_${name}(const Scene& scene);\n" PARENT_SCOPE)
  set(peer_entries "${peer_entries}{\"${name}\", make_${name}}, " PARENT_SCOPE)
endfunction()

# llvmpipe comes first: Irrlicht brings in libGL, whose functions must not shadow OSMesa's.
halfspace_peer(llvmpipe HEADER GL/osmesa.h LIBRARY OSMesa SOURCES gl_shaders.cpp gl_scene.cpp)
halfspace_peer(sdl HEADER SDL2/SDL.h LIBRARY SDL2)
halfspace_peer(burnings HEADER irrlicht/irrlicht.h LIBRARY Irrlicht)

configure_file(peers.cpp.in peers.cpp @ONLY)
