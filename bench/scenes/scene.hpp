// A benchmark scene is data: the draws of one frame, or of a few that follow each other, with the
// buffers that they point into. Every renderer is handed the same Scene.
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

/// What a scene is drawn on.
struct Surface {
    raster::Color clear_color = 0xff000000;
    int samples = 1;
    /// Whether the picture keeps its alpha, premultiplied.
    bool has_alpha = false;
};

/// What every renderer is asked for: for each frame, clear to a colour, then its draws in order.
class Scene {
public:
    /// Copies the draws and all that they point to. Draws that shared a buffer share its copy.
    Scene(Size size, std::vector<std::vector<raster::Draw>> frames, Surface surface);
    /// A scene of one frame.
    Scene(Size size, std::span<const raster::Draw> draws, raster::Color clear_color = 0xff000000);
    ~Scene() = default;
    Scene(Scene&&) = default;
    Scene& operator=(Scene&&) = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// The size of the picture.
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] const Surface& surface() const { return surface_; }
    /// The colour that each frame starts with.
    [[nodiscard]] raster::Color clear_color() const { return surface_.clear_color; }
    /// How many frames there are. They are drawn in turn, over and over.
    [[nodiscard]] std::size_t frames() const { return frames_.size(); }
    /// A frame's draws, valid for as long as the scene lives.
    [[nodiscard]] std::span<const raster::Draw> draws(std::size_t frame = 0) const {
        return frames_.at(frame);
    }
    /// Triangles, lines and points in the first frame.
    [[nodiscard]] std::size_t primitives() const;

private:
    Size size_;
    Surface surface_;
    std::vector<std::vector<raster::Draw>> frames_;
    std::vector<std::vector<raster::Vertex>> vertices_;
    std::vector<std::vector<std::byte>> vertex_buffers_;
    std::vector<std::vector<std::uint32_t>> indices_;
    std::vector<std::vector<std::uint16_t>> indices16_;
    std::vector<std::vector<raster::Color>> texels_;
};

/// How many vertices a draw has, of either kind.
[[nodiscard]] inline std::size_t vertex_count(const raster::Draw& draw) {
    return draw.vertices.size() + draw.vertex_buffer.count;
}

/// How many indices a draw has, of either kind.
[[nodiscard]] inline std::size_t index_count(const raster::Draw& draw) {
    return draw.indices.size() + draw.indices16.size();
}

/// How many corners a draw sends down the pipeline: its indices if it has any, else its vertices.
[[nodiscard]] inline std::size_t corner_count(const raster::Draw& draw) {
    return index_count(draw) != 0 ? index_count(draw) : vertex_count(draw);
}

/// The number of the vertex at a draw's corner `i`.
[[nodiscard]] inline std::size_t corner_index(const raster::Draw& draw, std::size_t i) {
    if (!draw.indices16.empty()) {
        return draw.indices16[i];
    }
    return draw.indices.empty() ? i : draw.indices[i];
}

/// The vertex at corner `i` of a draw that has `vertices`.
[[nodiscard]] inline const raster::Vertex& corner(const raster::Draw& draw, std::size_t i) {
    return draw.vertices[corner_index(draw, i)];
}

/// Whether a draw is fogged anywhere.
[[nodiscard]] inline bool has_fog(const raster::Draw& draw) {
    return draw.fog != std::array<float, 4>{};
}

/// The memory of a texture's level 0, from its lowest address; empty if there is no texture.
[[nodiscard]] std::span<const raster::Color> texels_of(const raster::Texture& texture);

/// A vertex after its draw's transform: x and y in pixels from the top left, depth, and clip w.
struct Projected {
    double x, y, depth, w;
};

/// Where `vertex` lands on a picture of `size`. Only meaningful when the result's w is positive.
[[nodiscard]] Projected project(const raster::Draw& draw, const raster::Vertex& vertex, Size size);

} // namespace halfspace::bench
