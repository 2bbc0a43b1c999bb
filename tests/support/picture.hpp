// Pictures that the program made, and the pictures that it should have made.
#pragma once

#include "arcade/session/run.hpp"
#include "arcade/video/screen.hpp"
#include "content/assets.hpp"

#include <string>

namespace halfspace::test {

/// Opaque pixels, row by row from the top.
struct Picture {
    Size size;
    std::vector<Color> pixels;
    bool operator==(const Picture&) const = default;

    /// A copy of an area.
    [[nodiscard]] Picture part(const raster::Rect& area) const;
};

/// Decodes a PNG file, or throws.
[[nodiscard]] Picture read_png(const std::string& path);

/// The fortress, run inside the test: the same inputs must give the program the same pictures.
struct Twin {
    explicit Twin(const Setup& setup = {});

    /// Holds `input` for this many ticks.
    void hold(const Input& input, int ticks);

    /// The present frame.
    [[nodiscard]] Picture draw(Size size);

    Assets assets;
    std::unique_ptr<Game> game;
    Screen screen;
};

} // namespace halfspace::test
