include_guard(GLOBAL)

option(HALFSPACE_WERROR "Treat compiler warnings as errors" OFF)

# Gives a target the warnings, and the flags that make float results the same on every CPU.
function(halfspace_flags target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${HALFSPACE_WERROR}>:-Werror>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>
    # g++ 12 fuses multiply-adds when it vectorizes, whatever -ffp-contract says.
    -ffp-contract=off -fno-tree-vectorize -fno-fast-math -fno-math-errno)
  if(CMAKE_UNITY_BUILD)
    # These would take the names in one source file for a header's in the next.
    target_compile_options(${target} PRIVATE
      -Wno-shadow "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wshadow=local;-Wno-subobject-linkage>")
  endif()
endfunction()
