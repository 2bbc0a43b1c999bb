# Files and the date, for the desktop program and the libretro core.
halfspace_library(machine SOURCES file_storage.cpp local_date.cpp LINKS halfspace::records)

if(WIN32)
  # windows.h is kept apart, since it makes macros of plain words.
  target_sources(halfspace_machine PRIVATE system_windows.cpp)
  set_source_files_properties(system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(halfspace_machine PRIVATE _POSIX_THREAD_SAFE_FUNCTIONS)
else()
  target_sources(halfspace_machine PRIVATE system_posix.cpp)
endif()
