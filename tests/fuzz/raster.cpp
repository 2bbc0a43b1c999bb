// Any frame that the rasterizer can be handed, on every back end.
#include "halfspace/raster.hpp"
#include "fuzz/tape.hpp"
#include "fuzz/target.hpp"
#include "math/random.hpp"
#include "support/effort.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <deque>
#include <limits>

namespace halfspace::fuzz {
namespace {

using namespace raster;

// A byte below this stands for an ordinary value. The others are followed by any 32 bits, or
// choose a value on some limit.
constexpr std::uint32_t first_wild = 0xe0;
// For speed. A target may still be as wide or as high as it can be.
constexpr int max_pixels = max_size;

// Each array is allocated at its exact size, so that the sanitizer sees a read past it.
class Scenery {
public:
    explicit Scenery(std::span<const std::uint8_t> input) : tape_(input) {
        read_frame();
        while (!tape_.rest().empty() && draws.size() < 8) {
            draws.push_back(read_draw());
        }
    }

    Frame frame;
    std::vector<Draw> draws;
    /// Bytes from one row to the next, and before the lowest.
    std::size_t pitch = 0;
    std::size_t margin = 0;
    /// With one of these, the back ends need not agree.
    bool has_denormal = false;
    bool has_color = true;
    /// How many values the depth buffer has.
    std::size_t depths = 0;

private:
    int integer(int least, int most) {
        using Limits = std::numeric_limits<int>;
        constexpr std::array edges{
            0, -1, 64, 65, max_size, max_size + 1, Limits::min(), Limits::max()};
        const std::uint32_t code = tape_.take();
        if (code < first_wild) {
            return least + static_cast<int>(code) % (most - least + 1);
        }
        return code < 0xf8 ? edges[code % edges.size()] : static_cast<int>(tape_.take(4));
    }

    float real(float least, float most) {
        using Limits = std::numeric_limits<float>;
        constexpr std::array edges{0.F,
                                   1.F,
                                   0.25F,
                                   256.F,
                                   8192.F,
                                   0x1p-30F,
                                   0x1p30F,
                                   0x1p31F,
                                   Limits::min(),
                                   Limits::max(),
                                   Limits::infinity(),
                                   Limits::quiet_NaN()};
        const std::uint32_t code = tape_.take();
        if (code < first_wild) {
            return mix(least, most, to_float(code) / first_wild);
        }
        if (code < 0xf8) {
            return edges[(code - first_wild) / 2] * (code % 2 == 0 ? 1.F : -1.F);
        }
        const auto value = std::bit_cast<float>(tape_.take(4));
        has_denormal = has_denormal || std::fpclassify(value) == FP_SUBNORMAL;
        return value;
    }

    template <class Enum>
    Enum enumerator(Enum last) {
        return static_cast<Enum>(integer(0, static_cast<int>(last)));
    }

    void read_frame() {
        Target& target = frame.target;
        target.width = integer(1, 140);
        target.height = integer(1, 140);
        if (target.width >= 1 && target.width <= max_size && target.height <= max_size) {
            target.height = std::min(target.height, max_pixels / target.width);
        }
        target.format = enumerator(Format::rgba8888);
        target.alpha = enumerator(Alpha::premultiplied);
        const int row =
            std::clamp(target.width, 1, max_size) * (target.format == Format::rgb565 ? 2 : 4);
        const int gap = std::clamp(integer(0, 9), -1, 9);
        pitch = static_cast<std::size_t>(row) + static_cast<std::size_t>(std::max(gap, 0));
        target.stride = tape_.flag() ? -(row + gap) : (gap == 0 ? 0 : row + gap);
        margin = tape_.below(8);
        frame.clear = tape_.flag();
        frame.clear_color = tape_.take(4);
        frame.workers.threads = integer(1, 4);
        const std::uint32_t has = tape_.take();
        frame.samples = (has & 3) == 3 ? integer(4, 4) : 1;
        has_color = (has & 28) != 28;
        frame.depth.clear_value = (has & 32) != 0 ? static_cast<Depth>(tape_.take(4)) : beyond_far;
        if ((has & 4) != 0) {
            frame.depth.clear = tape_.flag();
            const int pixels =
                std::clamp(target.width, 1, max_size) * std::clamp(target.height, 1, max_size);
            const int values = std::min(pixels, max_pixels) * std::clamp(frame.samples, 1, 4);
            const int given = values + std::clamp(integer(0, 1), -1, 1);
            depths = static_cast<std::size_t>(given);
        }
    }

    /// Any but rgb565, unless the tape is wild.
    Format color_format() {
        const int choice = integer(1, 3);
        return static_cast<Format>(choice <= 1 ? 1 - choice % 2 : choice);
    }

    std::span<Color> make_texels(std::size_t count) {
        std::vector<Color>& texels = colors_.emplace_back(count);
        Color color = tape_.take();
        std::generate(texels.begin(), texels.end(), [&] { return color += 0x9e3779b9; });
        return texels;
    }

    Texture read_texture() {
        const std::uint32_t has = tape_.take();
        const auto side = [&] {
            const int power = integer(0, 13);
            return (has & 1) != 0              ? integer(1, 200)
                   : power >= 0 && power <= 13 ? 1 << power
                                               : power;
        };
        Texture texture{.width = side(), .height = side(), .wrap = enumerator(Wrap::mirror)};
        if ((has & 2) != 0) {
            texture.wrap_v = enumerator(Wrap::mirror);
            texture.filter = enumerator(Filter::trilinear);
            texture.format = color_format();
        }
        const int width = std::clamp(texture.width, 1, max_size);
        // Up to one more than the longest stride that is allowed.
        const int gap =
            (has & 4) != 0 ? std::clamp(integer(0, 3), -1, 2 * max_size + 1 - width) : 0;
        const int row_texels = width + std::max(gap, 0);
        const int max_rows = std::max(max_pixels / row_texels, 2);
        while (texture.height <= max_size && texture.height > max_rows) {
            texture.height /= 2;
        }
        const int last_row = row_texels * (std::clamp(texture.height, 1, max_rows) - 1);
        const int count = last_row + width;
        texture.texels = make_texels(static_cast<std::size_t>(count)).data();
        if ((has & 4) != 0) {
            const bool bottom_up = tape_.flag() && width + gap != 0;
            texture.stride = (bottom_up ? -4 : 4) * (width + gap) + (has == 0xff ? 1 : 0);
            texture.texels += bottom_up ? last_row : 0;
        }
        if ((has & 8) != 0) {
            texture.mip_bias = real(-2, 6);
            texture.max_level = static_cast<std::uint8_t>(integer(0, 15));
            const std::span<Color> levels = make_texels(mipmap_size(texture));
            if (build_mipmaps(texture, levels, enumerator(Alpha::premultiplied)) != Status::ok) {
                texture.mipmaps = levels.data();
            }
        }
        return texture;
    }

    State read_state() {
        const std::uint32_t has = tape_.take();
        return {.shading = enumerator(Shading::smooth),
                .cull = enumerator(Cull::front),
                .depth_test = enumerator(DepthTest::never),
                .depth_write = (has & 1) == 0,
                .depth_bias = (has & 2) != 0 ? real(-0.25F, 0.25F) : 0,
                .blend = enumerator(Blend::subtract),
                .texture = (has & 4) != 0 ? read_texture() : Texture{},
                .alpha_cutoff = static_cast<std::uint8_t>((has & 8) != 0 ? tape_.take() : 0),
                .stipple = (has & 16) != 0,
                .dither_bits = static_cast<std::uint8_t>((has & 32) != 0 ? integer(0, 7) : 0),
                .fog_color = tape_.take(4),
                .scissor = (has & 64) != 0 ? Rect{integer(-9, 70), integer(-9, 70), integer(0, 140),
                                                  integer(0, 140)}
                                           : Rect{},
                .lightmap = (has & 128) != 0 ? read_texture() : Texture{},
                .color_write = tape_.below(8) != 7};
    }

    /// Reads a draw's vertices through a layout, which may take any of their bytes for anything.
    VertexBuffer read_layout(const std::vector<Vertex>& vertices) {
        const auto offset = [this](int least, int words) {
            // Unaligned floats and colours read as floats may be denormal.
            const int at = tape_.below(8) == 7 ? integer(least, 24 - 4 * words)
                                               : 4 * std::clamp(integer(0, 6 - words), -1, 9);
            for (const Vertex& vertex : vertices_.back()) {
                for (int byte = at; byte >= 0 && byte <= 20 && byte < at + 4 * words; byte += 4) {
                    float value = 0;
                    std::memcpy(&value, reinterpret_cast<const char*>(&vertex) + byte,
                                sizeof value);
                    has_denormal = has_denormal || std::fpclassify(value) == FP_SUBNORMAL;
                }
            }
            return at;
        };
        return {.data = vertices.data(),
                .count = vertices.size(),
                .stride = std::min(integer(24, 24), 24),
                .position = tape_.flag() ? offset(0, 3) : 0,
                .color = integer(absent, 20),
                .uv = offset(absent, 2),
                .uv2 = offset(absent, 2),
                .dimensions = integer(2, 3),
                .color_format = color_format()};
    }

    Draw read_draw() {
        Draw draw{
            .state = read_state(), .primitive = enumerator(Primitive::points), .size = real(0, 7)};
        const std::uint32_t has = tape_.take();
        for (auto& row : draw.transform) {
            for (float& element : row) {
                element += (has & 1) != 0 ? real(-0.7F, 0.7F) : 0;
            }
        }
        for (float& share : draw.fog) {
            share = (has & 2) != 0 ? real(-1, 1) : 0;
        }
        // Many primitives make several chunks, and only small ones are quick.
        const bool many = (has & 60) == 60;
        const std::size_t corners = draw.primitive == Primitive::triangles ? 3 : 2;
        const auto count = [&] {
            return static_cast<std::size_t>(std::clamp(integer(1, 6), 0, 9));
        };
        const float reach = (has & 64) != 0 ? 0.1F : 1.75F;
        std::vector<Vertex>& vertices =
            vertices_.emplace_back(count() * corners + (has == 0xff ? 1 : 0));
        for (Vertex& vertex : vertices) {
            vertex = {real(-reach, reach), real(-reach, reach), real(-0.2F, 1.2F),
                      tape_.take(4),       real(-2, 2),         real(-2, 2)};
        }
        draw.vertices = vertices;
        if ((has & 4) != 0) {
            const std::size_t listed = count() * corners;
            std::vector<std::uint32_t>& indices =
                colors_.emplace_back(many ? listed + 600 * corners : listed);
            const int last = std::max(static_cast<int>(vertices.size()) - 1, 0);
            // The listed ones come last, so that a wrong index is met late.
            std::generate_n(indices.rbegin(), listed,
                            [&] { return static_cast<std::uint32_t>(integer(0, last)); });
            draw.indices = indices;
            draw.size = many ? std::min(draw.size, 2.F) : draw.size;
        }
        const std::uint32_t also = tape_.take();
        if ((also & 1) != 0) {
            draw.indices16 = short_indices_.emplace_back(draw.indices.begin(), draw.indices.end());
            draw.indices = also == 0xff ? draw.indices : std::span<const std::uint32_t>();
        }
        if ((also & 2) != 0) {
            draw.vertex_buffer = read_layout(vertices);
            draw.vertices = also == 0xfe ? draw.vertices : std::span<const Vertex>();
        }
        if ((also & 4) != 0) {
            draw.color = tape_.take(4);
        }
        if ((also & 24) == 24) {
            draw.viewport = {integer(-70, 70), integer(-70, 70), integer(0, 200), integer(0, 200)};
        }
        return draw;
    }

    Tape tape_;
    std::deque<std::vector<Vertex>> vertices_;
    std::deque<std::vector<std::uint32_t>> colors_;
    std::deque<std::vector<std::uint16_t>> short_indices_;
};

constexpr std::uint8_t untouched = 0x5a;
constexpr Depth untouched_depth = far_depth / 2;

struct Picture {
    Result result;
    Bytes memory;
    std::vector<Depth> depth;
};

Picture paint(Renderer& renderer, const Scenery& scenery, bool in_jobs) {
    Frame frame = scenery.frame;
    const auto rows = static_cast<std::size_t>(
        frame.target.width >= 1 && frame.target.width <= max_size && frame.target.height <= max_size
            ? std::max(frame.target.height, 1)
            : 1);
    Bytes memory(scenery.margin + rows * scenery.pitch, untouched);
    frame.target.pixels =
        &memory[scenery.margin + (frame.target.stride < 0 ? (rows - 1) * scenery.pitch : 0)];
    if (!scenery.has_color) {
        frame.target.pixels = nullptr;
    }
    std::vector<Depth> depth(scenery.depths, untouched_depth);
    frame.depth.values = depth;
    if (in_jobs) {
        frame.workers.parallel_for = [](void*, int count, void (*job)(void*, int), void* context) {
            while (count > 0) {
                job(context, --count);
            }
        };
    }
    const Result result = renderer.render(frame, scenery.draws);
    return {result, std::move(memory), std::move(depth)};
}

void expect_tidy(const Picture& picture, const Scenery& scenery) {
    const auto blank = [&](std::size_t from, std::size_t to) {
        return text_of(picture.memory)
                   .substr(from, to - from)
                   .find_first_not_of(static_cast<char>(untouched)) == std::string_view::npos;
    };
    if (!picture.result) {
        expect(blank(0, picture.memory.size()), "a refused frame leaves the target alone");
        expect(picture.depth == std::vector(scenery.depths, untouched_depth),
               "a refused frame leaves the depths alone");
        return;
    }
    const Target& target = scenery.frame.target;
    const auto row =
        static_cast<std::size_t>(target.width) * (target.format == Format::rgb565 ? 2U : 4U);
    const int depths = target.width * target.height * scenery.frame.samples;
    expect(std::ssize(picture.depth) <= depths || picture.depth.back() == untouched_depth,
           "nothing is written after the depths");
    expect(blank(0, scenery.margin), "nothing is written before the target");
    for (std::size_t at = scenery.margin; at < picture.memory.size(); at += scenery.pitch) {
        expect(blank(at + row, at + scenery.pitch), "nothing is written between rows");
    }
}

} // namespace

Start start() {
    Start from{.rounds = test::effort(10'000, 500)};
    Random random{1};
    while (from.seeds.size() < 64) {
        Bytes& seed = from.seeds.emplace_back(80 + 8 * from.seeds.size());
        std::generate(seed.begin(), seed.end(),
                      [&] { return static_cast<std::uint8_t>(random.below(first_wild)); });
    }
    return from;
}

bool run(std::span<const std::uint8_t> input) {
    // They are kept, as a caller would keep them: what one frame leaves must not show in the next.
    static std::array renderers{Renderer(Backend::scalar), Renderer(Backend::simd128),
                                Renderer(Backend::avx2)};
    const Scenery scenery(input);
    const Picture plain = paint(renderers[0], scenery, false);
    expect_tidy(plain, scenery);
    for (Renderer& renderer : std::span(renderers).subspan(1)) {
        const Picture other = paint(renderer, scenery, true);
        expect(other.result.status == plain.result.status && other.result.draw == plain.result.draw,
               "all back ends refuse the same frames");
        if (scenery.has_denormal) {
            expect_tidy(other, scenery);
        } else {
            expect(other.memory == plain.memory, "all back ends draw the same picture");
            expect(other.depth == plain.depth, "all back ends leave the same depths");
        }
    }
    return static_cast<bool>(plain.result);
}

} // namespace halfspace::fuzz
