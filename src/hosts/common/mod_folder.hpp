// Mods on a disk, for the desktop program and the libretro core. open_mod lists one, and never
// leaves its folder.
#pragma once

#include "records/mods/mod_source.hpp"

namespace halfspace {

/// The mod in a folder or a zip file. Throws a ContentError past a limit, and for a link that leads
/// out of the folder.
[[nodiscard]] ModSource open_mod(const std::string& path);

/// The folders and zip files in the "mods" of a data folder. It must have a name.
[[nodiscard]] ModFolder installed_mods(const std::string& data_folder);

} // namespace halfspace
