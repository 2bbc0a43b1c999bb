// What this program is called. The engine serves any arcade, so whatever shows a name or keeps
// files under one asks here. The values are those of the program's halfspace_add_arcade call, and
// the build puts them in the binary.
#pragma once

#include <string_view>

namespace halfspace {

/// The texts end in a zero, as C interfaces want.
struct Brand {
    /// Of the program, its core and its data folder, such as "halfspace".
    const char* name;
    /// For people, such as "Halfspace".
    const char* title;
    /// What it is, to follow the title and a colon.
    const char* description;
    const char* version;
    /// The bytes of a PNG file.
    std::string_view icon;
};

[[nodiscard]] const Brand& brand();

} // namespace halfspace
