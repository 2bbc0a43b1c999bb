// Halfspace rasterizer: exact fixed-point triangles, the same bytes on every CPU.
// SPDX-License-Identifier: MIT
//
// A frame is one call: describe a Frame and a list of Draws, then Renderer::render them. The
// picture depends on those descriptions alone, never on the back end or the number of threads,
// provided that the FPU rounds to nearest (the default) and that no input is a denormal float.
//
// Fill descriptors by field name. Later releases add fields at the end, with defaults that
// leave the picture as it is.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace halfspace::raster {

/// A colour as the number 0xAARRGGBB, not premultiplied.
using Color = std::uint32_t;

/// Targets and textures are at most this many pixels wide and high.
inline constexpr int max_size = 8192;

/// Vertices snap to the nearest 1/256 of a pixel.
inline constexpr int subpixel_bits = 8;

/// A corner of a primitive, in the space that Draw::transform starts from.
struct Vertex {
    float x = 0;
    float y = 0;
    float z = 0;
    Color color = 0xffffffff;
    /// Texture coordinates: (0, 0) is the top left corner of the texture, (1, 1) the bottom right.
    float u = 0;
    float v = 0;
};

/// Four rows: clip[i] = m[i][0] x + m[i][1] y + m[i][2] z + m[i][3].
/// Visible clip space is -w <= x <= w (left to right), -w <= y <= w (bottom to top) and
/// 0 <= z <= w (near to far). Nothing is drawn where w is outside [2^-30, 2^30].
using Matrix = std::array<std::array<float, 4>, 4>;

/// Leaves vertices as they are: they are in clip space already.
inline constexpr Matrix identity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

/// For vertices in pixels: x right, y down, the first pixel's centre at (0.5, 0.5), z in [0, 1].
[[nodiscard]] Matrix pixel_space(int width, int height);

/// Pixels x to x + width - 1 of rows y to y + height - 1, counted from the top left.
struct Rect {
    int x = 0;
    int y = 0;
    int width = max_size;
    int height = max_size;
    bool operator==(const Rect&) const = default;
};

/// What a texture shows outside [0, 1].
enum class Wrap : std::uint8_t { repeat, clamp };

/// An image sampled at the nearest texel. Null `texels` means no texture.
struct Texture {
    /// width * height colours, row by row from the top.
    const Color* texels = nullptr;
    /// Each a power of two, up to max_size.
    int width = 0;
    int height = 0;
    Wrap wrap = Wrap::repeat;
    bool operator==(const Texture&) const = default;
};

/// How vertices, or indices if there are any, are grouped: in threes, in twos or singly.
enum class Primitive : std::uint8_t { triangles, lines, points };

/// `flat` takes the colour of a primitive's first vertex; `smooth` is perspective-correct Gouraud.
enum class Shading : std::uint8_t { flat, smooth };

/// Which triangles are dropped. The front is the side whose corners run anticlockwise on screen.
enum class Cull : std::uint8_t { none, back, front };

/// When a pixel is drawn, comparing its depth with the depth stored.
enum class DepthTest : std::uint8_t { always, less, less_equal };

/// How a pixel's colour s with alpha a joins the colour d beneath it.
enum class Blend : std::uint8_t {
    opaque,   ///< s
    alpha,    ///< s a + d (1 - a)
    additive, ///< s a + d, saturating
};

/// What happens to each covered pixel, in this order: colour times texture, alpha test and
/// stipple, depth test, fog, dither, blend.
struct State {
    Shading shading = Shading::flat;
    Cull cull = Cull::none;
    DepthTest depth_test = DepthTest::less;
    bool depth_write = true;
    /// Added to depth, which runs from 0 (near) to 1 (far). At most 0.25 either way.
    float depth_bias = 0;
    Blend blend = Blend::opaque;
    Texture texture{};
    /// Pixels with less alpha than this are dropped and leave depth alone.
    std::uint8_t alpha_cutoff = 0;
    /// Screen-door transparency: keeps a share alpha / 255 of the pixels, in a 4x4 pattern.
    bool stipple = false;
    /// 1 to 7: ordered 4x4 dither down to this many bits a channel. 0: off.
    std::uint8_t dither_bits = 0;
    /// What Draw::fog fades towards. Its alpha is ignored.
    Color fog_color = 0;
    /// Only pixels inside are touched. Any rectangle will do; an empty one draws nothing.
    Rect scissor{};
    bool operator==(const State&) const = default;
};

/// A run of primitives with one transform and one state.
///
/// A pixel is covered when its centre is inside the snapped triangle, or exactly on a top or left
/// edge, so triangles that share an edge never leave a crack or cover a pixel twice. Primitives
/// without area, or with a NaN or infinite position, texture coordinate or fog, are dropped.
struct Draw {
    std::span<const Vertex> vertices{};
    /// Empty: the vertices are used in order.
    std::span<const std::uint32_t> indices{};
    Matrix transform = identity;
    State state{};
    /// The share of State::fog_color at a point is fog[0] x + fog[1] y + fog[2] z + fog[3], in
    /// the vertices' own space, clamped to [0, 1] at each pixel. All zero: no fog.
    std::array<float, 4> fog{};
    Primitive primitive = Primitive::triangles;
    /// In pixels, up to 256: the side of a point, or a line's thickness along its minor axis.
    float size = 1;
};

/// Pixels are numbers in the CPU's byte order.
enum class Format : std::uint8_t {
    xrgb8888, ///< 32 bits, written as 0xffRRGGBB
    rgb565,   ///< 16 bits: the top bits of each channel of the xrgb8888 picture
};

/// The caller's memory that receives the picture. Bytes between rows are never touched.
struct Target {
    /// The top left pixel. It needs no alignment.
    void* pixels = nullptr;
    /// Each from 1 to max_size.
    int width = 0;
    int height = 0;
    /// Bytes from one row to the next: 0 for packed rows, negative for a bottom-up image.
    std::ptrdiff_t stride = 0;
    Format format = Format::xrgb8888;
};

/// The caller's threads. The rasterizer starts none of its own.
struct Workers {
    /// Must call job(context, i) once for each i in [0, count), on any threads in any order, and
    /// return when all have returned. Null: all work is done on the calling thread.
    void (*parallel_for)(void* user, int count, void (*job)(void* context, int index),
                         void* context) = nullptr;
    void* user = nullptr;
    /// How many jobs are worth running at once. `count` never exceeds it, nor 64.
    int threads = 1;
};

/// One pass over a target. Depth starts beyond the far plane, and is not kept afterwards.
struct Frame {
    Target target{};
    /// False: draw over what the target holds.
    bool clear = true;
    Color clear_color = 0xff000000;
    Workers workers{};
};

/// Why a frame was refused. A refused frame leaves the target untouched.
enum class Status : std::uint8_t {
    ok,
    bad_target,    ///< null pixels, a size out of range, or rows that overlap
    bad_count,     ///< vertices or indices that do not make whole primitives
    bad_index,     ///< an index past the last vertex
    bad_texture,   ///< a side that is not a power of two up to max_size
    bad_state,     ///< an enumerator, depth bias, dither depth or size out of range
    out_of_memory, ///< working memory could not be allocated
};

/// A short English sentence for a status.
[[nodiscard]] const char* describe(Status status);

/// What a frame cost.
struct Stats {
    /// Triangles, lines and points handed in.
    std::uint64_t submitted = 0;
    /// Triangles that crossed the near or far plane or the guard band and were cut.
    std::uint64_t clipped = 0;
    /// Shapes left to rasterize after culling and clipping.
    std::uint64_t binned = 0;
    /// Blocks of 4x2 pixels that were shaded. Hidden opaque pixels need no shading, and
    /// nor do flat shapes without texture, fog, dither, alpha test or stipple.
    std::uint64_t blocks_shaded = 0;
};

/// The outcome of Renderer::render.
struct Result {
    Status status = Status::ok;
    /// The position in the list of the draw at fault, where the status blames one.
    std::size_t draw = 0;
    Stats stats{};
    explicit operator bool() const { return status == Status::ok; }
};

/// The instruction set that does the work.
enum class Backend : std::uint8_t {
    scalar,  ///< plain C++, on any CPU
    simd128, ///< SSE2, NEON or wasm SIMD
    avx2,
};

/// Every back end, slowest first, whether or not this CPU has it.
inline constexpr std::array all_backends{Backend::scalar, Backend::simd128, Backend::avx2};

/// Whether this build can run `backend` on this CPU.
[[nodiscard]] bool available(Backend backend);

/// The fastest available back end.
[[nodiscard]] Backend best_backend();

/// "scalar", "128" or "avx2".
[[nodiscard]] const char* name(Backend backend);

/// Owns working memory, which grows to fit the largest frame and is then reused, so a steady
/// frame allocates nothing. One thread may use a renderer at a time; renderers share nothing.
class Renderer {
public:
    /// A back end that is not available gives way to the best one that is.
    explicit Renderer(Backend backend = best_backend());
    ~Renderer();
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// The back end in use.
    [[nodiscard]] Backend backend() const;

    /// Draws `draws` as if one primitive after another, and returns when the target is complete.
    /// Vertices, indices and texels are read during the call only, and must not overlap the target.
    [[nodiscard]] Result render(const Frame& frame, std::span<const Draw> draws);

private:
    struct Memory;
    Backend backend_;
    std::unique_ptr<Memory> memory_;
};

} // namespace halfspace::raster
