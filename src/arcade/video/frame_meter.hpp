// The overlay that shows what frames cost.
#pragma once

#include "arcade/ui/style.hpp"

namespace halfspace {

/// The times of the last frames, as figures and a graph.
class FrameMeter {
public:
    /// Notes a frame: the seconds of work in it, and the seconds since the one before.
    void add(float work, float interval);

    /// Adds the figures, with the rasterizer's counts for the last frame.
    void draw(DrawList& list, const Style& style, const raster::Stats& stats) const;

private:
    struct Sample {
        float work = 0;
        float interval = 0;
    };
    std::array<Sample, 120> samples_{};
    /// Where the next goes, and how many there are.
    std::size_t next_ = 0;
    std::size_t count_ = 0;
};

} // namespace halfspace
