// How a course looks: a file in loop/settings/. None of it can change a run.
#pragma once

#include "draw/mesh.hpp"

namespace halfspace::loop {

/// A grid of cells that repeats along a road. Each cell is two triangles.
struct Pattern {
    /// The edges of its columns, from 0 at the left to 1 at the right.
    std::vector<float> edges;
    /// Two colours for each cell.
    std::vector<std::vector<Color>> rows;
    std::size_t rows_per_span = 1;
    /// What it blurs to from afar.
    Color blur = 0;
};

/// The colours of the roads.
struct TrackStyle {
    Pattern road;
    Pattern field;
    Pattern pipe;
    Pattern stunt;
    /// Just before a gap.
    Pattern brink;
    /// Each of these takes turns from span to span.
    std::array<Color, 2> kerb{};
    std::array<Color, 2> wall{};
    std::array<Color, 2> under{};
    std::array<Color, 2> rail{};
    /// From the top of a cliff down.
    std::vector<Color> strata;
    /// Kerbs and rails are lights, which no shade falls on.
    bool lit = false;
};

/// The water or cloud at the bottom of a course.
struct SeaStyle {
    Color trough = 0;
    Color crest = 0;
    Color glint = 0;
    /// The height of its waves, in metres.
    float swell = 0;
};

/// The light and the air.
struct Weather {
    Light light;
    /// What faces turned from the light, and things far off, move towards.
    Color shade = 0;
    Color haze = 0;
};

/// Each reads a table as docs/play/loop.md describes, and throws a ContentError if it is wrong.
[[nodiscard]] TrackStyle read_track_style(const Toml& table, const Palette& palette);
[[nodiscard]] SeaStyle read_sea_style(const Toml& table, const Palette& palette);
[[nodiscard]] Weather read_weather(const Toml& table, const Palette& palette);

} // namespace halfspace::loop
