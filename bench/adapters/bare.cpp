// Not a rasterizer but a limit: the least that `layer` can cost. One loop runs over the rows of the
// picture, with no edges, depth or tiles, and gives each pixel a texel in perspective and fog.
#include "adapters/adapter.hpp"
#include "threads/pool.hpp"

#include <bit>
#include <cstring>

#if defined(__x86_64__) && defined(__GLIBC__)
#define HALFSPACE_WIDEST [[gnu::target_clones("avx2", "default")]]
#else
#define HALFSPACE_WIDEST
#endif

namespace halfspace::bench {
namespace {

constexpr int lanes = 8;
using Floats = float __attribute__((vector_size(4 * lanes)));
using Ints = std::int32_t __attribute__((vector_size(4 * lanes)));
using Halves = std::uint16_t __attribute__((vector_size(4 * lanes)));

/// A value over w is start + x per_x + y per_y at pixel (x, y).
struct Plane {
    float start, per_x, per_y;
};

/// What one frame needs.
struct Floor {
    Plane one, u, v, fog;
    raster::Texture texture;
    raster::Color fog_color;
};

/// The planes through a draw's first triangle.
Floor floor_of(const raster::Draw& draw, Size size) {
    // The corners as (x w, y w, w), where x and y count pixel centres.
    std::array<std::array<double, 3>, 3> at{};
    for (std::size_t k = 0; k < 3; ++k) {
        const Projected point = project(draw, corner(draw, k), size);
        at[k] = {(point.x - 0.5) * point.w, (point.y - 0.5) * point.w, point.w};
    }
    const auto plane = [&](auto value_of) {
        std::array<double, 3> terms{};
        double determinant = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            const auto& a = at[(k + 1) % 3];
            const auto& b = at[(k + 2) % 3];
            const std::array normal{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                                    a[0] * b[1] - a[1] * b[0]};
            determinant += normal[2] * at[k][2];
            for (std::size_t n = 0; n < 3; ++n) {
                terms[n] += normal[n] * value_of(corner(draw, k));
            }
        }
        return Plane{static_cast<float>(terms[2] / determinant),
                     static_cast<float>(terms[0] / determinant),
                     static_cast<float>(terms[1] / determinant)};
    };
    const raster::Texture& texture = draw.state.texture;
    const auto& fog = draw.fog;
    using raster::Vertex;
    return {plane([](const Vertex&) { return 1.0; }),
            plane([&](const Vertex& v) { return double{v.u} * texture.width; }),
            plane([&](const Vertex& v) { return double{v.v} * texture.height; }),
            plane([&](const Vertex& v) {
                return 256.0 * (fog[0] * v.x + fog[1] * v.y + fog[2] * v.z + fog[3]);
            }),
            texture,
            draw.state.fog_color};
}

HALFSPACE_WIDEST void draw_row(const Floor& given, int y, raster::Color* row, int width) {
    Floor floor = given;
    for (Plane* plane : {&floor.one, &floor.u, &floor.v, &floor.fog}) {
        plane->start += static_cast<float>(y) * plane->per_y;
    }
    const int shift = std::countr_zero(static_cast<unsigned>(floor.texture.width));
    const raster::Color* const texels = floor.texture.texels;
    const auto fog_color = (Halves)(Ints{} + static_cast<std::int32_t>(floor.fog_color));
    // Addresses are found a stretch ahead of their texels, so that the CPU need not wait for them.
    constexpr int stretch = 8;
    Floats x{0, 1, 2, 3, 4, 5, 6, 7};
    for (const raster::Color* end = row + width; row != end;) {
        std::uint32_t index[stretch][lanes];
        Halves amount[stretch];
        for (int i = 0; i < stretch; ++i, x += float{lanes}) {
            const Floats w = 1.0F / (x * floor.one.per_x + floor.one.start);
            const Ints u = __builtin_convertvector((x * floor.u.per_x + floor.u.start) * w, Ints);
            const Ints v = __builtin_convertvector((x * floor.v.per_x + floor.v.start) * w, Ints);
            Ints fog = __builtin_convertvector((x * floor.fog.per_x + floor.fog.start) * w, Ints);
            fog = fog > 256 ? 256 : fog;
            amount[i] = (Halves)(fog | fog << 16);
            const Ints at =
                (v & (floor.texture.height - 1)) << shift | (u & (floor.texture.width - 1));
            std::memcpy(index[i], &at, sizeof at);
        }
        for (int i = 0; i < stretch; ++i, row += lanes) {
            const auto at = [&](int n) { return static_cast<std::int32_t>(texels[index[i][n]]); };
            const auto texel = (Halves)Ints{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
            const Halves rest = 256 - amount[i];
            const Halves color = ((texel & 255) * rest + (fog_color & 255) * amount[i]) >> 8 |
                                 (((texel >> 8) * rest + (fog_color >> 8) * amount[i]) & 0xff00);
            std::memcpy(row, &color, sizeof color);
        }
    }
}

class Bare final : public Adapter {
public:
    Bare(const Scene& scene, int threads)
        : scene_(scene), pool_(threads), pixels_(scene.size().pixels()) {
        if (scene.size().width % 64 != 0) {
            throw Unsupported("its width must be a multiple of 64");
        }
    }

    void draw(std::size_t frame) override {
        floor_ = floor_of(scene_.draws(frame).front(), scene_.size());
        const auto draw_band = [](void* context, int band) {
            Bare& self = *static_cast<Bare*>(context);
            const auto [width, height] = self.scene_.size();
            const int bands = self.pool_.threads();
            for (int y = height * band / bands; y < height * (band + 1) / bands; ++y) {
                draw_row(self.floor_, y, self.pixels_.data() + std::ptrdiff_t{y} * width, width);
            }
        };
        pool_.parallel_for(pool_.threads(), draw_band, this);
    }

    Pixels picture() override { return pixels_; }

    [[nodiscard]] std::string version() const override {
        return "a bare loop over the pixels, with no triangles or depth";
    }

private:
    const Scene& scene_;
    ThreadPool pool_;
    Pixels pixels_;
    Floor floor_{};
};

} // namespace

std::unique_ptr<Adapter> make_bare(const Scene& scene, int threads) {
    return std::make_unique<Bare>(scene, threads);
}

} // namespace halfspace::bench
