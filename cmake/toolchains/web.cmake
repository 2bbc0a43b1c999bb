# WebAssembly, with the Emscripten on the PATH.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake)
# Every browser that has SIMD has exceptions too, and these cost nothing until one is thrown.
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fwasm-exceptions")
# Debian's Emscripten needs Debian's Node modules to link, and another Node does not look there.
set(CMAKE_CXX_LINKER_LAUNCHER ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)
