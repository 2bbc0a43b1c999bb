#include "raster/reference.hpp"

#include <algorithm>
#include <cmath>

namespace halfspace::raster::test {

struct Reference::Point {
    std::int64_t x, y;
    double z, w;
    std::array<double, 7> values; ///< blue, green, red, alpha, u, v, fog
};

namespace {

constexpr std::size_t alpha = 3;

double dot(const std::array<float, 4>& row, const Vertex& v) {
    return double{row[0]} * v.x + double{row[1]} * v.y + double{row[2]} * v.z + row[3];
}

bool near_whole(double x, double margin) {
    return std::abs(x - std::round(x)) < margin;
}

int wrap(double texels, int size, Wrap mode) {
    const auto n = static_cast<int>(std::floor(texels));
    return mode == Wrap::clamp ? std::clamp(n, 0, size - 1) : (n % size + size) % size;
}

/// The pixel's rank in a Bayer matrix, from its recursive definition, as a share.
double threshold(int x, int y) {
    const auto quadrant = [](int column, int row) { return 2 * ((column ^ row) & 1) + (row & 1); };
    return (4 * quadrant(x, y) + quadrant(x / 2, y / 2) + 0.5) / 16;
}

} // namespace

Reference::Reference(int width, int height)
    : picture(width, height), doubtful(picture.pixels.size()), depth_(picture.pixels.size(), 2.0) {}

void Reference::draw(const Draw& draw) {
    const std::size_t corners = draw.indices.empty() ? draw.vertices.size() : draw.indices.size();
    const auto vertex = [&](std::size_t i) {
        return draw.vertices[draw.indices.empty() ? i : draw.indices[i]];
    };
    for (std::size_t first = 0; first < corners; first += 3) {
        std::array<Point, 3> points{};
        for (std::size_t k = 0; k < 3; ++k) {
            const Vertex v = vertex(first + k);
            const Color color = draw.state.shading == Shading::flat ? vertex(first).color : v.color;
            Point& p = points[k];
            p.w = dot(draw.transform[3], v);
            p.x = std::llround((1 + dot(draw.transform[0], v) / p.w) * picture.width * 128);
            p.y = std::llround((1 - dot(draw.transform[1], v) / p.w) * picture.height * 128);
            p.z = dot(draw.transform[2], v) / p.w;
            p.values = {0, 0, 0, 0, v.u, v.v, dot(draw.fog, v)};
            for (std::size_t n = 0; n < 4; ++n) {
                p.values[n] = channel(color, static_cast<int>(n));
            }
        }
        triangle(draw, points);
    }
}

void Reference::triangle(const Draw& draw, std::array<Point, 3> p) {
    const State& state = draw.state;
    std::int64_t area =
        (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x);
    const bool anticlockwise = area < 0;
    if (area == 0 || state.cull == (anticlockwise ? Cull::front : Cull::back)) {
        return;
    }
    if (anticlockwise) {
        std::swap(p[1], p[2]);
        area = -area;
    }
    const auto [left, right] = std::minmax({p[0].x, p[1].x, p[2].x});
    const auto [top, bottom] = std::minmax({p[0].y, p[1].y, p[2].y});
    const auto column = [&](std::int64_t x) {
        return static_cast<int>(std::clamp<std::int64_t>(x / 256, 0, picture.width - 1));
    };
    const auto row = [&](std::int64_t y) {
        return static_cast<int>(std::clamp<std::int64_t>(y / 256, 0, picture.height - 1));
    };
    for (int y = row(top); y <= row(bottom); ++y) {
        for (int x = column(left); x <= column(right); ++x) {
            const Rect& s = state.scissor;
            bool inside = x >= s.x && x - s.x < s.width && y >= s.y && y - s.y < s.height;
            std::array<double, 3> share{};
            for (std::size_t k = 0; k < 3 && inside; ++k) {
                const Point& from = p[(k + 1) % 3];
                const std::int64_t dx = p[(k + 2) % 3].x - from.x;
                const std::int64_t dy = p[(k + 2) % 3].y - from.y;
                const std::int64_t edge =
                    dx * (y * 256 + 128 - from.y) - dy * (x * 256 + 128 - from.x);
                inside = edge > 0 || (edge == 0 && (dy < 0 || (dy == 0 && dx > 0)));
                share[k] = static_cast<double>(edge) / static_cast<double>(area);
            }
            if (!inside) {
                continue;
            }
            Point at{};
            const double sum = share[0] / p[0].w + share[1] / p[1].w + share[2] / p[2].w;
            at.z = p[0].z + share[1] * (p[1].z - p[0].z) + share[2] * (p[2].z - p[0].z) +
                   state.depth_bias;
            for (std::size_t n = 0; n < at.values.size(); ++n) {
                for (std::size_t k = 0; k < 3; ++k) {
                    at.values[n] += share[k] / p[k].w / sum * p[k].values[n];
                }
            }
            pixel(state, x, y, at);
        }
    }
}

void Reference::pixel(const State& state, int x, int y, const Point& at) {
    const std::size_t index = picture.index(x, y);
    const auto doubt = [&](bool condition) { doubtful[index] = doubtful[index] || condition; };
    auto c = at.values;
    if (const Texture& texture = state.texture; texture.texels != nullptr) {
        const double u = c[4] * texture.width;
        const double v = c[5] * texture.height;
        doubt(near_whole(u, 0.002) || near_whole(v, 0.002));
        const Color texel = texture.texels[wrap(v, texture.height, texture.wrap) * texture.width +
                                           wrap(u, texture.width, texture.wrap)];
        for (std::size_t n = 0; n < 4; ++n) {
            c[n] *= channel(texel, static_cast<int>(n)) / 255.0;
        }
    }
    const double cutoff =
        std::max<double>(state.alpha_cutoff, state.stipple ? 256 * threshold(x, y) : 0);
    doubt(cutoff != 0 && std::abs(c[alpha] - cutoff) < 2);
    if (c[alpha] < cutoff) {
        return;
    }
    double& depth = depth_[index];
    if (state.depth_test != DepthTest::always) {
        doubt(at.z != depth && std::abs(at.z - depth) < 1e-5);
        if (at.z > depth || (at.z == depth && state.depth_test == DepthTest::less)) {
            return;
        }
    }
    if (state.depth_write) {
        depth = at.z;
    }

    const double fog = std::clamp(c[6], 0.0, 1.0);
    const double a = c[alpha] / 255;
    Color result = black;
    for (int n = 0; n < 3; ++n) {
        double value =
            c[static_cast<std::size_t>(n)] * (1 - fog) + channel(state.fog_color, n) * fog;
        if (state.dither_bits != 0) {
            const int top_level = (1 << state.dither_bits) - 1;
            const double level = value / 255 * top_level + threshold(x, y);
            doubt(near_whole(level, 2.5 * top_level / 255));
            value = std::floor(level) * 255 / top_level;
        }
        const int under = channel(picture.pixels[index], n);
        if (state.blend != Blend::opaque) {
            value = std::min(255.0, value * a + under * (state.blend == Blend::alpha ? 1 - a : 1));
        }
        result |= static_cast<Color>(std::lround(value)) << (8 * n);
    }
    picture.pixels[index] = result;
}

Picture reference_picture(int width, int height, const std::vector<Draw>& draws) {
    Reference reference(width, height);
    for (const Draw& draw : draws) {
        reference.draw(draw);
    }
    return reference.picture;
}

} // namespace halfspace::raster::test
