# The build step of halfspace_embed: writes the files of FOLDER named in OUTPUT.list to OUTPUT.
file(READ ${OUTPUT}.list names)

set(entries "")
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "        {R\"(${name})\"sv, \"${escaped}\"sv},\n")
endforeach()

file(WRITE ${OUTPUT} "// Generated from the assets folder by cmake/EmbedFiles.cmake.
#include \"content/embedded.hpp\"

std::span<const halfspace::EmbeddedFile> halfspace::embedded_files() {
    using namespace std::string_view_literals;
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
")
