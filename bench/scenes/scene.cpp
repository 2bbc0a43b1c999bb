#include "scenes/scene.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace halfspace::bench {
namespace {

/// Copies each distinct buffer into `store` once.
template <typename T>
class Copier {
public:
    explicit Copier(std::vector<std::vector<T>>& store) : store_(store) {}

    std::span<const T> operator()(std::span<const T> buffer) {
        if (buffer.empty()) {
            return {};
        }
        const auto [at, is_new] = seen_.try_emplace({buffer.data(), buffer.size()}, store_.size());
        if (is_new) {
            store_.emplace_back(buffer.begin(), buffer.end());
        }
        return store_[at->second];
    }

private:
    std::vector<std::vector<T>>& store_;
    std::map<std::pair<const T*, std::size_t>, std::size_t> seen_;
};

std::size_t corners_each(raster::Primitive primitive) {
    if (primitive == raster::Primitive::triangles) {
        return 3;
    }
    return primitive == raster::Primitive::lines ? 2 : 1;
}

} // namespace

std::string to_string(Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

std::optional<int> parse_int(std::string_view text, int least, int most) {
    int value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || stop != text.data() + text.size() || value < least ||
        value > most) {
        return std::nullopt;
    }
    return value;
}

std::optional<Size> parse_size(std::string_view text) {
    const std::size_t cross = text.find('x');
    if (cross == std::string_view::npos) {
        return std::nullopt;
    }
    const auto width = parse_int(text.substr(0, cross), 1, raster::max_size);
    const auto height = parse_int(text.substr(cross + 1), 1, raster::max_size);
    if (!width || !height) {
        return std::nullopt;
    }
    return Size{*width, *height};
}

Scene::Scene(Size size, std::vector<std::vector<raster::Draw>> frames, Surface surface)
    : size_(size), surface_(surface), frames_(std::move(frames)) {
    Copier copy_vertices(vertices_);
    Copier copy_bytes(vertex_buffers_);
    Copier copy_indices(indices_);
    Copier copy_indices16(indices16_);
    Copier copy_texels(texels_);
    const auto copy_texture = [&](raster::Texture& texture) {
        const std::span<const raster::Color> memory = texels_of(texture);
        texture.texels = copy_texels(memory).data() + (texture.texels - memory.data());
        if (texture.mipmaps != nullptr) {
            texture.mipmaps = copy_texels({texture.mipmaps, raster::mipmap_size(texture)}).data();
        }
    };
    for (std::vector<raster::Draw>& draws : frames_) {
        for (raster::Draw& draw : draws) {
            draw.vertices = copy_vertices(draw.vertices);
            raster::VertexBuffer& buffer = draw.vertex_buffer;
            buffer.data = copy_bytes({static_cast<const std::byte*>(buffer.data),
                                      buffer.count * static_cast<std::size_t>(buffer.stride)})
                              .data();
            draw.indices = copy_indices(draw.indices);
            draw.indices16 = copy_indices16(draw.indices16);
            copy_texture(draw.state.texture);
            copy_texture(draw.state.lightmap);
        }
    }
}

Scene::Scene(Size size, std::span<const raster::Draw> draws, raster::Color clear_color)
    : Scene(size, {std::vector(draws.begin(), draws.end())}, Surface{clear_color}) {}

std::size_t Scene::primitives() const {
    std::size_t count = 0;
    for (const raster::Draw& draw : draws()) {
        count += corner_count(draw) / corners_each(draw.primitive);
    }
    return count;
}

std::span<const raster::Color> texels_of(const raster::Texture& texture) {
    if (texture.texels == nullptr) {
        return {};
    }
    const std::ptrdiff_t pitch = texture.stride != 0 ? texture.stride / 4 : texture.width;
    const raster::Color* last_row = texture.texels + pitch * (texture.height - 1);
    return {std::min(texture.texels, last_row), std::max(texture.texels, last_row) + texture.width};
}

Projected project(const raster::Draw& draw, const raster::Vertex& vertex, Size size) {
    const auto clip = [&](std::size_t i) {
        const auto& row = draw.transform[i];
        return double{row[0]} * vertex.x + double{row[1]} * vertex.y + double{row[2]} * vertex.z +
               row[3];
    };
    const double w = clip(3);
    return {(1 + clip(0) / w) * size.width / 2, (1 - clip(1) / w) * size.height / 2, clip(2) / w,
            w};
}

} // namespace halfspace::bench
