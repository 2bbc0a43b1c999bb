// Where a draw list becomes pixels.
#pragma once

#include "arcade/video/image.hpp"
#include "draw/draw_list.hpp"
#include "records/settings/settings.hpp"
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
    /// refuses the frame. As a wireframe or as overdraw, the overlay layer still looks as usual.
    const Image& finish(Overlay look = Overlay::off);

    /// What the last frame cost.
    [[nodiscard]] const raster::Stats& stats() const { return stats_; }

    /// The back end and the number of threads really in use.
    [[nodiscard]] RenderOptions options() const { return {renderer_.backend(), pool_.threads()}; }

private:
    raster::Stats render(std::span<const raster::Draw> draws, bool clear = true);
    raster::Stats render_wireframe(std::span<const raster::Draw> world);

    DrawList list_;
    ThreadPool pool_;
    raster::Renderer renderer_;
    Image image_;
    raster::Stats stats_;
    /// For the other looks: the draws as altered, and the indices that make lines of triangles.
    std::vector<raster::Draw> altered_;
    std::vector<std::uint32_t> edges_;
};

} // namespace halfspace
