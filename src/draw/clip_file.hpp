// Reads the animation clips of world/animation.hpp from TOML, as docs/make/content.md describes. A
// clip either shows one model after another, or turns the groups of one model.
#pragma once

#include "content/model/model.hpp"
#include "world/animation.hpp"

namespace halfspace {

/// Clips that know their file.
struct ClipSet : Clips {
    std::string file;

    /// The clip with a name. Throws a ContentError if there is none.
    [[nodiscard]] ClipId operator[](std::string_view name) const;
};

/// Reads a table in which each entry is a clip. Frames may show any of `pictures`, and turn any of
/// `joints`, the first of which is the whole figure.
[[nodiscard]] ClipSet read_clips(const Toml& table, const std::vector<std::string>& pictures,
                                 const std::vector<std::string>& joints = {"body"});

/// The same, for clips that turn the groups of one model.
[[nodiscard]] ClipSet read_clips(const Toml& table, const Model& model);

} // namespace halfspace
