#include "raster/reference.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace halfspace::raster::test {
namespace {

constexpr std::size_t alpha = 3;
// Places in Point::values, after the four channels.
constexpr std::size_t texture_uv = 4;
constexpr std::size_t lightmap_uv = 6;
constexpr std::size_t fog = 8;

bool near_whole(double x, double margin) {
    return std::abs(x - std::round(x)) < margin;
}

Channels decode(const void* stored, Format format) {
    if (format == Format::rgba8888) {
        const auto* bytes = static_cast<const std::uint8_t*>(stored);
        return {1.0 * bytes[2], 1.0 * bytes[1], 1.0 * bytes[0], 1.0 * bytes[3]};
    }
    Color color = 0;
    std::memcpy(&color, stored, sizeof color);
    return {1.0 * channel(color, 0), 1.0 * channel(color, 1), 1.0 * channel(color, 2),
            format == Format::xrgb8888 ? 255.0 : channel(color, 3)};
}

Color encode(const Channels& c) {
    Color color = 0;
    for (std::size_t n = 0; n < 4; ++n) {
        color |= static_cast<Color>(std::lround(std::clamp(c[n], 0.0, 255.0))) << (8 * n);
    }
    return color;
}

Channels mix(const Channels& a, const Channels& b, double t) {
    return {a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1]), a[2] + t * (b[2] - a[2]),
            a[3] + t * (b[3] - a[3])};
}

int side_at(int side, int level) {
    return std::max(side >> level, 1);
}

int wrap(double texel, int size, Wrap mode) {
    const auto n = static_cast<int>(std::floor(texel));
    if (mode == Wrap::clamp) {
        return std::clamp(n, 0, size - 1);
    }
    const int period = mode == Wrap::mirror ? 2 * size : size;
    const int within = (n % period + period) % period;
    return within < size ? within : period - 1 - within;
}

Channels sample_level(const Texture& texture, int level, double u, double v, bool& doubtful) {
    const int width = side_at(texture.width, level);
    const int height = side_at(texture.height, level);
    const auto texel = [&](double x, double y) {
        return reference_texel(texture, level, wrap(x, width, texture.wrap),
                               wrap(y, height, texture.wrap_v.value_or(texture.wrap)));
    };
    if (texture.filter == Filter::nearest) {
        doubtful = doubtful || near_whole(u * width, 0.002) || near_whole(v * height, 0.002);
        return texel(u * width, v * height);
    }
    const double x = std::floor(u * width - 0.5);
    const double y = std::floor(v * height - 0.5);
    const double across = u * width - 0.5 - x;
    return mix(mix(texel(x, y), texel(x + 1, y), across),
               mix(texel(x, y + 1), texel(x + 1, y + 1), across), v * height - 0.5 - y);
}

/// `footprint` is the most texels of level 0 that a step of one pixel crosses.
Channels sample(const Texture& texture, double u, double v, double footprint, bool& doubtful) {
    const double last = texture.mipmaps == nullptr
                            ? 0
                            : std::min<double>(texture.max_level,
                                               std::ilogb(std::max(texture.width, texture.height)));
    const double lod = std::clamp(std::log2(footprint) + texture.mip_bias, 0.0, last);
    if (texture.filter != Filter::trilinear) {
        doubtful = doubtful || near_whole(lod + 0.5, 0.02);
        return sample_level(texture, static_cast<int>(std::lround(lod)), u, v, doubtful);
    }
    return mix(sample_level(texture, static_cast<int>(std::floor(lod)), u, v, doubtful),
               sample_level(texture, static_cast<int>(std::ceil(lod)), u, v, doubtful),
               lod - std::floor(lod));
}

/// The pixel's rank in a Bayer matrix, from its recursive definition, as a share.
double threshold(int x, int y) {
    const auto quadrant = [](int column, int row) { return 2 * ((column ^ row) & 1) + (row & 1); };
    return (4 * quadrant(x, y) + quadrant(x / 2, y / 2) + 0.5) / 16;
}

bool passes(DepthTest test, double z, double stored) {
    const std::array results{true,        z < stored, z <= stored, z == stored,
                             z != stored, z > stored, z >= stored, false};
    return results.at(static_cast<std::size_t>(test));
}

Channels blend(Blend mode, const Channels& s, const Channels& d) {
    if (mode == Blend::opaque) {
        return {s[0], s[1], s[2], 255};
    }
    const double a = s[alpha] / 255;
    const auto each = [&](std::size_t n) {
        const std::array results{s[n],
                                 s[n] * a + d[n] * (1 - a),
                                 d[n] + s[n] * a,
                                 d[n] * s[n] / 255,
                                 s[n] + d[n] * (1 - a),
                                 d[n] - s[n] * a};
        return results.at(static_cast<std::size_t>(mode));
    };
    const bool covers = mode == Blend::alpha || mode == Blend::premultiplied;
    return {each(0), each(1), each(2), covers ? s[alpha] + d[alpha] * (1 - a) : d[alpha]};
}

bool contains(const Rect& rect, int x, int y) {
    return x >= rect.x && x - rect.x < rect.width && y >= rect.y && y - rect.y < rect.height;
}

/// A vertex of either kind, with what it lacks filled in.
struct Attributes {
    std::array<float, 3> position{};
    Channels color{255, 255, 255, 255};
    std::array<float, 2> uv{};
    std::array<float, 2> uv2{};
};

Attributes read_corner(const Draw& draw, std::size_t corner) {
    std::size_t index = draw.indices.empty() ? corner : draw.indices[corner];
    index = draw.indices16.empty() ? index : draw.indices16[corner];
    if (!draw.vertices.empty()) {
        const Vertex& v = draw.vertices[index];
        return {{v.x, v.y, v.z}, decode(&v.color, Format::argb8888), {v.u, v.v}, {v.u, v.v}};
    }
    const VertexBuffer& buffer = draw.vertex_buffer;
    const char* vertex =
        static_cast<const char*>(buffer.data) + index * static_cast<std::size_t>(buffer.stride);
    Attributes read;
    std::memcpy(read.position.data(), vertex + buffer.position, buffer.dimensions == 2 ? 8 : 12);
    if (buffer.color != absent) {
        read.color = decode(vertex + buffer.color, buffer.color_format);
    }
    if (buffer.uv != absent) {
        std::memcpy(read.uv.data(), vertex + buffer.uv, 8);
    }
    read.uv2 = read.uv;
    if (buffer.uv2 != absent) {
        std::memcpy(read.uv2.data(), vertex + buffer.uv2, 8);
    }
    return read;
}

} // namespace

Channels reference_texel(const Texture& texture, int level, int x, int y) {
    if (level == 0) {
        const std::ptrdiff_t row = texture.stride != 0 ? texture.stride / 4 : texture.width;
        return decode(texture.texels + y * row + x, texture.format);
    }
    const Color* texels = texture.mipmaps;
    for (int earlier = 1; earlier < level; ++earlier) {
        texels += side_at(texture.width, earlier) * side_at(texture.height, earlier);
    }
    return decode(texels + y * side_at(texture.width, level) + x, texture.format);
}

struct Reference::Point {
    std::int64_t x, y; ///< subpixels
    double z, w;
    std::array<double, 9> values;
};

/// Its corners run clockwise.
struct Reference::Triangle {
    std::array<Point, 3> p;
    std::int64_t area;

    /// The edge function opposite corner k, at a place in subpixels.
    [[nodiscard]] std::int64_t edge(std::size_t k, std::int64_t x, std::int64_t y) const {
        const Point& from = p[(k + 1) % 3];
        const Point& to = p[(k + 2) % 3];
        return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
    }

    [[nodiscard]] bool covers(std::int64_t x, std::int64_t y) const {
        for (std::size_t k = 0; k < 3; ++k) {
            const std::int64_t dx = p[(k + 2) % 3].x - p[(k + 1) % 3].x;
            const std::int64_t dy = p[(k + 2) % 3].y - p[(k + 1) % 3].y;
            const bool top_or_left = dy < 0 || (dy == 0 && dx > 0);
            if (edge(k, x, y) < (top_or_left ? 0 : 1)) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] double share(std::size_t k, std::int64_t x, std::int64_t y) const {
        return static_cast<double>(edge(k, x, y)) / static_cast<double>(area);
    }

    [[nodiscard]] double depth_at(std::int64_t x, std::int64_t y) const {
        return p[0].z + share(1, x, y) * (p[1].z - p[0].z) + share(2, x, y) * (p[2].z - p[0].z);
    }

    /// The w and the values at any point of the triangle's plane.
    [[nodiscard]] Point at(std::int64_t x, std::int64_t y) const {
        const double a = share(0, x, y) / p[0].w;
        const double b = share(1, x, y) / p[1].w;
        const double c = share(2, x, y) / p[2].w;
        Point point{x, y, 0, 1 / (a + b + c), {}};
        for (std::size_t n = 0; n < point.values.size(); ++n) {
            point.values[n] =
                (a * p[0].values[n] + b * p[1].values[n] + c * p[2].values[n]) * point.w;
        }
        return point;
    }

    /// How many texels a step of one pixel crosses, at the centre of the block that holds a pixel.
    [[nodiscard]] double footprint(const Texture& texture, std::size_t uv, int x, int y,
                                   bool& in_doubt) const {
        const std::int64_t centre_x = (x / 4 * 4 + 2) * 256;
        const std::int64_t centre_y = (y / 2 * 2 + 1) * 256;
        // On a sliver the centre may be close to the horizon, or past it.
        const double w = at(centre_x, centre_y).w;
        in_doubt = in_doubt || w <= 0 || w > 4 * std::max({p[0].w, p[1].w, p[2].w});
        const auto step = [&](int dx, int dy) {
            const Point a = at(centre_x - dx, centre_y - dy);
            const Point b = at(centre_x + dx, centre_y + dy);
            return 128 * std::hypot((b.values[uv] - a.values[uv]) * texture.width,
                                    (b.values[uv + 1] - a.values[uv + 1]) * texture.height);
        };
        return std::max(step(1, 0), step(0, 1));
    }
};

/// A pixel's colour before it is blended.
struct Reference::Shaded {
    Channels color{};
    /// A step for each product in bytes, and what filters add.
    int slack = 1;
    bool dropped = false;
    bool doubtful = false;
};

Reference::Reference(const Frame& frame)
    : width_(frame.target.width), height_(frame.target.height), samples_(frame.samples),
      has_alpha_(frame.target.format == Format::argb8888 ||
                 frame.target.format == Format::rgba8888) {
    const auto pixels = static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_);
    doubtful.resize(pixels);
    slack.resize(pixels);
    depth.assign(pixels * static_cast<std::size_t>(samples_), frame.depth.clear_value * 0x1p-30);
    const Channels clear =
        decode(&frame.clear_color, has_alpha_ ? Format::argb8888 : Format::xrgb8888);
    colors_.assign(depth.size(), encode(blend(Blend::alpha, clear, {})));
}

void Reference::draw(const Draw& draw) {
    const std::size_t indices = std::max(draw.indices.size(), draw.indices16.size());
    const std::size_t corners =
        indices != 0 ? indices : std::max(draw.vertices.size(), draw.vertex_buffer.count);
    const Rect view = draw.viewport.value_or(Rect{0, 0, width_, height_});
    for (std::size_t first = 0; first < corners; first += 3) {
        Triangle triangle{};
        for (std::size_t k = 0; k < 3; ++k) {
            const Attributes v = read_corner(draw, first + k);
            const auto dot = [&at = v.position](const std::array<float, 4>& row) {
                return double{row[0]} * at[0] + double{row[1]} * at[1] + double{row[2]} * at[2] +
                       row[3];
            };
            Point& p = triangle.p[k];
            p.w = dot(draw.transform[3]);
            p.x =
                view.x * 256 + std::llround((1 + dot(draw.transform[0]) / p.w) * view.width * 128);
            p.y =
                view.y * 256 + std::llround((1 - dot(draw.transform[1]) / p.w) * view.height * 128);
            p.z = dot(draw.transform[2]) / p.w;
            p.values = {0, 0, 0, 0, v.uv[0], v.uv[1], v.uv2[0], v.uv2[1], dot(draw.fog)};
            const Channels color =
                draw.state.shading == Shading::flat ? read_corner(draw, first).color : v.color;
            for (std::size_t n = 0; n < 4; ++n) {
                p.values[n] = color[n] * channel(draw.color, static_cast<int>(n)) / 255;
            }
        }
        triangle.area = triangle.edge(0, triangle.p[0].x, triangle.p[0].y);
        const bool anticlockwise = triangle.area < 0;
        if (triangle.area == 0 || draw.state.cull == (anticlockwise ? Cull::front : Cull::back)) {
            continue;
        }
        if (anticlockwise) {
            std::swap(triangle.p[1], triangle.p[2]);
            triangle.area = -triangle.area;
        }
        rasterize(draw, triangle);
    }
}

void Reference::rasterize(const Draw& draw, const Triangle& triangle) {
    using Eighths = std::vector<std::pair<int, int>>;
    const Eighths places =
        samples_ == 1 ? Eighths{{4, 4}} : Eighths{{3, 1}, {7, 3}, {1, 5}, {5, 7}};
    const auto& p = triangle.p;
    const auto [left, right] = std::minmax({p[0].x, p[1].x, p[2].x});
    const auto [top, bottom] = std::minmax({p[0].y, p[1].y, p[2].y});
    const auto pixel = [](std::int64_t subpixels, int size) {
        return static_cast<int>(std::clamp<std::int64_t>(subpixels / 256, 0, size - 1));
    };
    for (int y = pixel(top, height_); y <= pixel(bottom, height_); ++y) {
        for (int x = pixel(left, width_); x <= pixel(right, width_); ++x) {
            if (!contains(draw.state.scissor, x, y) ||
                (draw.viewport && !contains(*draw.viewport, x, y))) {
                continue;
            }
            const int index = y * width_ + x;
            std::optional<Shaded> source;
            for (std::size_t sample = 0; sample < places.size(); ++sample) {
                const int at_x = 256 * x + 32 * places[sample].first;
                const int at_y = 256 * y + 32 * places[sample].second;
                if (triangle.covers(at_x, at_y)) {
                    source = source ? *source : shade(draw, triangle, x, y);
                    put(draw.state, *source,
                        sample * doubtful.size() + static_cast<std::size_t>(index),
                        triangle.depth_at(at_x, at_y) + draw.state.depth_bias);
                }
            }
            if (source) {
                // A blend adds the errors of the colour, of alpha and of its own to what was there.
                int& total = slack[static_cast<std::size_t>(index)];
                total = draw.state.blend == Blend::opaque ? std::max(total, source->slack)
                                                          : total + 2 * source->slack;
            }
        }
    }
}

Reference::Shaded Reference::shade(const Draw& draw, const Triangle& triangle, int x, int y) {
    const State& state = draw.state;
    const auto values = triangle.at(256 * x + 128, 256 * y + 128).values;
    const bool fogged = draw.fog != std::array<float, 4>{};
    Shaded out{.color = {values[0], values[1], values[2], values[3]}};
    out.slack += draw.color != 0xffffffff ? 1 : 0;
    const bool varies = state.shading == Shading::smooth || fogged ||
                        state.texture.texels != nullptr || state.lightmap.texels != nullptr;
    if (varies && !triangle.covers(256 * x + 128, 256 * y + 128)) {
        out.doubtful = true;
        return out;
    }
    for (const std::size_t uv : {texture_uv, lightmap_uv}) {
        const Texture& texture = uv == texture_uv ? state.texture : state.lightmap;
        if (texture.texels == nullptr) {
            continue;
        }
        const double footprint =
            texture.mipmaps != nullptr ? triangle.footprint(texture, uv, x, y, out.doubtful) : 1;
        const Channels texel = sample(texture, values[uv], values[uv + 1], footprint, out.doubtful);
        for (std::size_t n = 0; n < 4; ++n) {
            out.color[n] *= texel[n] / 255;
        }
        out.slack += 1 + 2 * static_cast<int>(texture.filter);
    }
    const double cutoff =
        std::max<double>(state.alpha_cutoff, state.stipple ? 256 * threshold(x, y) : 0);
    out.doubtful = out.doubtful ||
                   (cutoff != 0 && std::abs(out.color[alpha] - cutoff) < std::max(out.slack, 2));
    out.dropped = out.color[alpha] < cutoff;

    const double amount = std::clamp(values[fog], 0.0, 1.0);
    const double margin = std::max(out.slack + 0.5, 2.5);
    out.slack += fogged ? 1 : 0;
    for (std::size_t n = 0; n < 3 && !out.dropped; ++n) {
        double& value = out.color[n];
        value = value * (1 - amount) + channel(state.fog_color, static_cast<int>(n)) * amount;
        if (state.dither_bits != 0) {
            const int top_level = (1 << state.dither_bits) - 1;
            const double level = value / 255 * top_level + threshold(x, y);
            out.doubtful = out.doubtful || near_whole(level, margin * top_level / 255);
            value = std::floor(level) * 255 / top_level;
        }
    }
    return out;
}

void Reference::put(const State& state, const Shaded& source, std::size_t at, double z) {
    const auto doubt = [&](bool condition) {
        doubtful[at % doubtful.size()] = doubtful[at % doubtful.size()] || condition;
    };
    doubt(source.doubtful && (state.alpha_cutoff != 0 || state.stipple));
    if (source.dropped) {
        return;
    }
    doubt(state.depth_test != DepthTest::always && z != depth[at] &&
          std::abs(z - depth[at]) < 1e-5);
    if (!passes(state.depth_test, z, depth[at])) {
        return;
    }
    if (state.depth_write) {
        depth[at] = z;
    }
    if (state.color_write) {
        doubt(source.doubtful);
        colors_[at] =
            encode(blend(state.blend, source.color, decode(&colors_[at], Format::argb8888)));
    }
}

Picture Reference::picture() const {
    Picture picture(width_, height_);
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        Channels mean{};
        for (std::size_t at = i; at < colors_.size(); at += picture.pixels.size()) {
            for (std::size_t n = 0; n < 4; ++n) {
                mean[n] += 1.0 * channel(colors_[at], static_cast<int>(n)) / samples_;
            }
        }
        picture.pixels[i] = encode(mean);
    }
    return picture;
}

Picture reference_picture(int width, int height, const std::vector<Draw>& draws) {
    Reference reference({.target = {.width = width, .height = height}});
    for (const Draw& draw : draws) {
        reference.draw(draw);
    }
    return reference.picture();
}

} // namespace halfspace::raster::test
