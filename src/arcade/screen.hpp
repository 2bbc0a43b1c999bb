// Where a draw list becomes pixels.
#pragma once

#include "arcade/image.hpp"
#include "draw/draw_list.hpp"
#include "threads/pool.hpp"

namespace halfspace {

/// How frames are drawn. Neither choice changes a pixel.
struct RenderOptions {
    raster::Backend backend = raster::best_backend();
    int threads = 1;
};

/// A draw list, a rasterizer and its threads, and the picture that they make.
class Screen {
public:
    /// Takes its font from `assets`.
    Screen(const Assets& assets, const RenderOptions& options);

    /// Starts a frame, and returns the empty list to fill.
    [[nodiscard]] DrawList& begin(Size size);

    /// Draws the list. The picture lasts until the next frame begins. Throws if the rasterizer
    /// refuses the frame.
    const Image& finish();

    /// What the last frame cost.
    [[nodiscard]] const raster::Stats& stats() const { return stats_; }

    /// The back end and the number of threads really in use.
    [[nodiscard]] RenderOptions options() const { return {renderer_.backend(), pool_.threads()}; }

private:
    DrawList list_;
    ThreadPool pool_;
    raster::Renderer renderer_;
    Image image_;
    raster::Stats stats_;
};

} // namespace halfspace
