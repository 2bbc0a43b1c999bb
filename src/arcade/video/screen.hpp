// Where a frame becomes pixels. A host makes one Screen, which owns the rasterizer and its threads,
// and passes it to App::render, which gives an Image back. Also here are the other ways to see a
// frame, as a wireframe or as overdraw, and the figures that a timedemo reports.
#pragma once

#include "draw/draw_list.hpp"
#include "records/settings/settings.hpp"
#include "threads/pool.hpp"

#include <halfspace/raster.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace halfspace {

/// A width and a height, in pixels.
struct Size {
    int width = 0;
    int height = 0;
    bool operator==(const Size&) const = default;
};

/// Opaque pixels, row by row from the top.
class Image {
public:
    /// A black picture.
    explicit Image(Size size = {}) { resize(size); }

    /// Changes the size, and leaves the pixels to be drawn again.
    void resize(Size size);

    /// Its width and height.
    [[nodiscard]] Size size() const { return size_; }

    /// Every pixel.
    [[nodiscard]] std::span<const raster::Color> pixels() const { return pixels_; }

    /// This picture as something for the rasterizer to draw on.
    [[nodiscard]] raster::Target target();

    /// Copies `other` in, with its top left corner at (x, y). It must fit.
    void paste(const Image& other, int x, int y);

    /// Turns this many rows at the top through half a circle.
    void turn_rows(int rows);

    /// FNV-1a of each pixel's blue, green and red in turn: the same on every CPU.
    [[nodiscard]] std::uint64_t hash() const;

private:
    Size size_;
    std::vector<raster::Color> pixels_;
};

/// `draw` with every pixel in one colour. It still hides and is hidden as before.
[[nodiscard]] raster::Draw in_one_color(raster::Draw draw, raster::Color color);

/// Indices that make lines of the edges of the first `triangles` triangles of an unindexed draw.
[[nodiscard]] std::vector<std::uint32_t> edge_indices(std::size_t triangles);

/// `draw` made to add one, on a black picture, to each pixel that it covers, hidden or not.
[[nodiscard]] raster::Draw counting(const raster::Draw& draw);

/// How deep a picture of counts is. A pixel counts up to 255.
struct Overdraw {
    /// Pixels covered at least once.
    std::uint64_t pixels = 0;
    /// The sum of all counts.
    std::uint64_t fragments = 0;
    /// The highest count.
    int deepest = 0;

    /// Layers over each covered pixel, on average; 0 if there is none.
    [[nodiscard]] double mean() const {
        return pixels == 0 ? 0 : static_cast<double>(fragments) / static_cast<double>(pixels);
    }
};

/// The heat map's colours for 0 to 7 layers, and for 8 or more. Each is lighter than the last.
inline constexpr std::array<raster::Color, 9> heat_colors{0xff0b0a1a, 0xff14246e, 0xff55239a,
                                                          0xff9440d6, 0xffe0402f, 0xffff8c2e,
                                                          0xffe8b567, 0xffffe14d, 0xffffffff};

/// Measures a picture that counting draws have made, and turns it into a heat map.
Overdraw to_heat_map(Image& counts);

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

    /// Between frames: takes the font of other assets. `hash` is that of its text.
    void use_font(const Assets& assets, std::uint64_t hash);

    /// Starts a frame, and returns the empty list to fill.
    [[nodiscard]] DrawList& begin(Size size);

    /// Draws the list. The picture lasts until the next frame begins. Throws if the rasterizer
    /// refuses the frame. As a wireframe or as overdraw, the overlay layer still looks as usual.
    const Image& finish(Overlay look = Overlay::off);

    /// In place of finish(), for a frame of several passes: draws on `background` or, with none,
    /// over the picture as it is. Throws as finish() does.
    raster::Stats render(std::span<const raster::Draw> draws,
                         std::optional<raster::Color> background = 0xff000000);
    /// The picture so far.
    [[nodiscard]] Image& image() { return image_; }

    /// What the last frame cost.
    [[nodiscard]] const raster::Stats& stats() const { return stats_; }

    /// The back end and the number of threads really in use.
    [[nodiscard]] RenderOptions options() const { return {renderer_.backend(), pool_.threads()}; }

private:
    raster::Stats render_wireframe(std::span<const raster::Draw> world);

    DrawList list_;
    std::uint64_t font_hash_;
    ThreadPool pool_;
    raster::Renderer renderer_;
    Image image_;
    raster::Stats stats_;
    /// For the other looks: the draws as altered, and the indices that make lines of triangles.
    std::vector<raster::Draw> altered_;
    std::vector<std::uint32_t> edges_;
};

/// How long a run's frames took, in seconds.
struct FrameTimes {
    double total = 0;
    double mean = 0;
    /// The mean of the slowest hundredth of the frames, rounded up to a whole frame.
    double slowest_percent = 0;
    double worst = 0;
};

/// Sums up the time of each frame. There must be at least one.
[[nodiscard]] FrameTimes summarise(std::vector<double> seconds);

} // namespace halfspace
