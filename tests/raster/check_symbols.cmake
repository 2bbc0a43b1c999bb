# Fails if a kernel object offers the linker anything but its table. A shared inline function
# compiled with -mavx2 could otherwise be picked for code that must run without it.
list(FILTER OBJECTS INCLUDE REGEX "kernel_")
if(NOT OBJECTS)
  message(FATAL_ERROR "no kernel objects were given")
endif()
foreach(object IN LISTS OBJECTS)
  execute_process(COMMAND ${NM} --extern-only --defined-only ${object}
                  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" symbols "${symbols}")
  # The pointer to the exception personality routine and the block tables are data, the same in
  # every object.
  list(FILTER symbols EXCLUDE REGEX "DW\\.ref\\.|block_tablesE$|__odr_asan|___asan")
  if(NOT symbols MATCHES "^[^;]*_kernelE$")
    message(FATAL_ERROR "${object} should define its kernel table alone, but has: ${symbols}")
  endif()
endforeach()
