// A benchmark scene is data: one frame's draws, with the buffers that they point into.
#pragma once

#include <halfspace/raster.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace::bench {

/// A picture's width and height in pixels.
struct Size {
    int width = 640;
    int height = 480;
    bool operator==(const Size&) const = default;

    /// Width times height.
    [[nodiscard]] std::size_t pixels() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
};

/// "640x480".
[[nodiscard]] std::string to_string(Size size);

/// The whole of `text` as a decimal number from `least` to `most`, or nothing.
[[nodiscard]] std::optional<int> parse_int(std::string_view text, int least, int most);

/// Reads "640x480". Gives nothing for other text, or for a size that the rasterizer refuses.
[[nodiscard]] std::optional<Size> parse_size(std::string_view text);

/// What every renderer is asked for: clear to a colour, then these draws in order.
class Scene {
public:
    /// Copies `draws` and all that they point to. Draws that shared a buffer share its copy.
    Scene(Size size, std::span<const raster::Draw> draws, raster::Color clear_color = 0xff000000);
    ~Scene() = default;
    Scene(Scene&&) = default;
    Scene& operator=(Scene&&) = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// The size of the picture.
    [[nodiscard]] Size size() const { return size_; }
    /// The colour that the frame starts with.
    [[nodiscard]] raster::Color clear_color() const { return clear_color_; }
    /// The draws, valid for as long as the scene lives.
    [[nodiscard]] std::span<const raster::Draw> draws() const { return draws_; }
    /// Triangles, lines and points in all draws.
    [[nodiscard]] std::size_t primitives() const;

private:
    Size size_;
    raster::Color clear_color_;
    std::vector<raster::Draw> draws_;
    std::vector<std::vector<raster::Vertex>> vertices_;
    std::vector<std::vector<std::uint32_t>> indices_;
    std::vector<std::vector<raster::Color>> texels_;
};

/// How many corners a draw sends down the pipeline: its indices if it has any, else its vertices.
[[nodiscard]] inline std::size_t corner_count(const raster::Draw& draw) {
    return draw.indices.empty() ? draw.vertices.size() : draw.indices.size();
}

/// The vertex at a draw's corner number `i`.
[[nodiscard]] inline const raster::Vertex& corner(const raster::Draw& draw, std::size_t i) {
    return draw.vertices[draw.indices.empty() ? i : draw.indices[i]];
}

/// Whether a draw is fogged anywhere.
[[nodiscard]] inline bool has_fog(const raster::Draw& draw) {
    return draw.fog != std::array<float, 4>{};
}

/// A texture's texels; empty if there is no texture.
[[nodiscard]] std::span<const raster::Color> texels_of(const raster::Texture& texture);

/// A vertex after its draw's transform: x and y in pixels from the top left, depth, and clip w.
struct Projected {
    double x, y, depth, w;
};

/// Where `vertex` lands on a picture of `size`. Only meaningful when the result's w is positive.
[[nodiscard]] Projected project(const raster::Draw& draw, const raster::Vertex& vertex, Size size);

} // namespace halfspace::bench
