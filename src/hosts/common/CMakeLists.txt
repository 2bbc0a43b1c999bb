# Files and the date, for the desktop program and the libretro core.
halfspace_library(machine SOURCES file_storage.cpp mod_folder.cpp LINKS halfspace::records)
halfspace_small(machine)

if(WIN32)
  # windows.h is kept apart, since it makes macros of plain words.
  target_sources(halfspace_machine PRIVATE system_windows.cpp)
  set_source_files_properties(system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(halfspace_machine PRIVATE system_posix.cpp)
endif()
