// Halfspace rasterizer: exact fixed-point triangles, the same bytes on every CPU.
// SPDX-License-Identifier: MIT
//
// A frame is one call: describe a Frame and a list of Draws, then Renderer::render them. The
// picture depends on those descriptions alone, never on the back end or the number of threads,
// provided that the FPU rounds to nearest (the default) and that no input is a denormal float.
//
// Fill descriptors by field name. Later releases add fields at the end, with defaults that
// leave the picture as it is. raster.h offers all of this to C.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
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

/// How a pixel, texel or vertex colour is stored. Numbers are in the CPU's byte order.
enum class Format : std::uint8_t {
    xrgb8888, ///< 32 bits, written as 0xffRRGGBB; alpha is read as 255
    rgb565,   ///< 16 bits: the top bits of each channel of the xrgb8888 picture; targets only
    argb8888, ///< 32 bits, 0xAARRGGBB: a Color
    rgba8888, ///< four bytes, red first and alpha last on every CPU, as in a PNG file
};

/// Whether the red, green and blue of a picture have been multiplied by its alpha.
enum class Alpha : std::uint8_t {
    straight,      ///< no, as in a Color or a PNG file: draw it with Blend::alpha
    premultiplied, ///< yes: draw it with Blend::premultiplied
};

/// What a texture shows outside [0, 1].
enum class Wrap : std::uint8_t {
    repeat, ///< copies of itself
    clamp,  ///< the texels at its edge
    mirror, ///< copies of itself, every other one flipped
};

/// How texels become a pixel's colour.
enum class Filter : std::uint8_t {
    nearest,   ///< the texel under the pixel's centre, in the nearest mip level
    bilinear,  ///< the four around it, weighted to 1/256 of a texel, in the nearest mip level
    trilinear, ///< bilinear in the two nearest mip levels, weighted
};

/// An image and how it is sampled. Null `texels` means no texture.
///
/// Where a picture is drawn upright and flat on the screen, each row and column of pixels reads
/// one row or column of texels, at any scale.
struct Texture {
    /// The top left texel. Rows run from the top.
    const Color* texels = nullptr;
    /// Each from 1 to max_size.
    int width = 0;
    int height = 0;
    /// For u, and for v unless `wrap_v` is set.
    Wrap wrap = Wrap::repeat;
    std::optional<Wrap> wrap_v{};
    Filter filter = Filter::nearest;
    /// Any but rgb565. Also that of the mip levels.
    Format format = Format::argb8888;
    /// Bytes from one row to the next: 0 for packed rows, negative for a bottom-up image.
    /// A multiple of 4, and at most 65,536 either way.
    std::ptrdiff_t stride = 0;
    /// Mip levels 1, 2, 3 ..., one after another with packed rows, as build_mipmaps makes them.
    /// Each has half the sides of the one before, rounded down but at least 1. Null: no mipmaps.
    ///
    /// The level is OpenGL's: log2 of the most texels of level 0 that a step of one pixel across
    /// or down crosses. It is found once for each aligned block of 4x2 pixels, at its centre.
    const Color* mipmaps = nullptr;
    /// Added to the level: below 0 is sharper, above 0 is smoother. At most 16 either way.
    float mip_bias = 0;
    /// No later level is read or need exist. It stops the pictures of an atlas from running
    /// together. The default goes down to 1x1.
    std::uint8_t max_level = 255;
    bool operator==(const Texture&) const = default;
};

/// How vertices, or indices if there are any, are grouped: in threes, in twos or singly.
enum class Primitive : std::uint8_t { triangles, lines, points };

/// `flat` takes the colour of a primitive's first vertex; `smooth` is perspective-correct Gouraud.
enum class Shading : std::uint8_t { flat, smooth };

/// Which triangles are dropped. The front is the side whose corners run anticlockwise on screen.
enum class Cull : std::uint8_t { none, back, front };

/// When a pixel is drawn, comparing its depth with the depth stored. A triangle has the same depth
/// whatever its state, so `equal` finds exactly the pixels that it won before.
enum class DepthTest : std::uint8_t {
    always,
    less,
    less_equal,
    equal,
    not_equal,
    greater,
    greater_equal,
    never,
};

/// How a pixel's colour s with alpha a joins the colour d beneath it. Results saturate.
///
/// In a target with alpha, d is premultiplied by its alpha b. Then `opaque` makes b 1, `alpha` and
/// `premultiplied` make it a + b (1 - a), and the others leave it as it is.
enum class Blend : std::uint8_t {
    opaque,        ///< s
    alpha,         ///< s a + d (1 - a)
    additive,      ///< d + s a
    multiply,      ///< d s
    premultiplied, ///< s + d (1 - a)
    subtract,      ///< d - s a
};

/// What happens to each covered pixel, in this order: colour times texture times lightmap, alpha
/// test and stipple, depth test, fog, dither, blend.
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
    /// A second texture, multiplied in like the first, at the coordinates VertexBuffer::uv2.
    Texture lightmap{};
    /// False: only depth is drawn. The alpha test and stipple still apply.
    bool color_write = true;
    bool operator==(const State&) const = default;
};

/// An offset in a VertexBuffer, for an attribute that its vertices lack.
inline constexpr int absent = -1;

/// Vertices in the caller's own layout. Each offset is in bytes from the start of a vertex, and
/// its attribute must end within `stride`. Nothing needs alignment.
struct VertexBuffer {
    /// The first of `count` vertices.
    const void* data = nullptr;
    std::size_t count = 0;
    /// Bytes from one vertex to the next.
    int stride = 0;
    /// `dimensions` floats.
    int position = 0;
    /// 32 bits in `color_format`. Absent: opaque white.
    int color = absent;
    /// Two floats, for State::texture. Absent: (0, 0).
    int uv = absent;
    /// Two floats, for State::lightmap. Absent, as in a Vertex: the same as `uv`.
    int uv2 = absent;
    /// 3, or 2 for x and y alone, with z = 0.
    int dimensions = 3;
    /// Any but rgb565.
    Format color_format = Format::argb8888;
};

/// A run of primitives with one transform and one state.
///
/// A pixel is covered when its centre is inside the snapped triangle, or exactly on a top or left
/// edge, so triangles that share an edge never leave a crack or cover a pixel twice. Primitives
/// without area, or with a NaN or infinite position, texture coordinate or fog, are dropped.
///
/// A line has its first pixel and not its last, by OpenGL's diamond-exit rule, so lines that join
/// end to end draw the joint once.
struct Draw {
    /// Leave it empty to use `vertex_buffer`.
    std::span<const Vertex> vertices{};
    /// With neither these nor `indices16`, the vertices are used in order.
    std::span<const std::uint32_t> indices{};
    Matrix transform = identity;
    State state{};
    /// The share of State::fog_color at a point is fog[0] x + fog[1] y + fog[2] z + fog[3], in
    /// the vertices' own space, clamped to [0, 1] at each pixel. All zero: no fog.
    std::array<float, 4> fog{};
    Primitive primitive = Primitive::triangles;
    /// In pixels, up to 256: the side of a point, or a line's thickness along its minor axis.
    float size = 1;
    /// In place of `vertices`.
    VertexBuffer vertex_buffer{};
    /// In place of `indices`.
    std::span<const std::uint16_t> indices16{};
    /// Multiplies the colour of every vertex, alpha included.
    Color color = 0xffffffff;
    /// The pixels that visible clip space is stretched over; no others are touched. Unset: the
    /// whole target. It may overhang the target, but its sides are from 0 to max_size and its
    /// edges within max_size of the target's top left corner.
    std::optional<Rect> viewport{};
};

/// The caller's memory that receives the picture. Bytes between rows are never touched.
struct Target {
    /// The top left pixel. It needs no alignment. Null, if the frame has a depth buffer: only
    /// depth is drawn.
    void* pixels = nullptr;
    /// Each from 1 to max_size.
    int width = 0;
    int height = 0;
    /// Bytes from one row to the next: 0 for packed rows, negative for a bottom-up image.
    std::ptrdiff_t stride = 0;
    Format format = Format::xrgb8888;
    /// For argb8888 and rgba8888: how the target holds its colours, before and after the frame.
    /// Only `premultiplied` can hold additive light where alpha is 0.
    Alpha alpha = Alpha::straight;
};

/// A stored depth: 0 at the near plane and far_depth at the far one, linear in clip z / w.
/// State::depth_bias can take it outside that range. It is the very number that the depth test
/// uses, so a frame drawn in several calls has the depths that it would have in one.
using Depth = std::int32_t;
inline constexpr Depth far_depth = 1 << 30;
/// Behind all that can be drawn. By default, the depth of a pixel where nothing was.
inline constexpr Depth beyond_far = INT32_MAX;

/// A stored depth as clip z / w.
[[nodiscard]] constexpr double unit_depth(Depth depth) {
    return static_cast<double>(depth) / far_depth;
}

/// Where a frame's depth starts, and where it is left. Without `values` it is not kept.
struct DepthBuffer {
    /// Pixel (x, y) is at [y * width + x]. With four samples, four such images follow each other.
    /// At least width * height * samples values, or none.
    std::span<Depth> values{};
    /// False: start from what `values` holds.
    bool clear = true;
    /// What `clear` starts from. Use 0 with DepthTest::greater.
    Depth clear_value = beyond_far;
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

/// One pass over a target.
struct Frame {
    Target target{};
    /// False: draw over what the target holds. Tiles of 64x64 pixels that no primitive comes near
    /// are then neither read nor written.
    bool clear = true;
    /// Its alpha counts in a target that has alpha: 0 is a clear background.
    Color clear_color = 0xff000000;
    Workers workers{};
    DepthBuffer depth{};
    /// 1, or 4 for multisample antialiasing. Coverage and depth are then found at (3, 1), (7, 3),
    /// (1, 5) and (5, 7) eighths of a pixel from its top left corner, and the target gets the mean
    /// of the four. A primitive is still shaded once a pixel, at the centre, even if that is just
    /// outside it. Lines are not trimmed by the diamond-exit rule.
    int samples = 1;
};

/// Why a call was refused. A refused frame leaves the target and the depth buffer untouched.
enum class Status : std::uint8_t {
    ok,
    bad_target,    ///< nothing to draw to, rows that overlap, or a size, format or sample count
    bad_count,     ///< vertices or indices that do not make whole primitives
    bad_index,     ///< an index past the last vertex
    bad_texture,   ///< a side, stride, format or mip bias out of range, or no room for mipmaps
    bad_state,     ///< an enumerator, depth bias, dither depth or size out of range
    out_of_memory, ///< working memory could not be allocated
    bad_layout,    ///< a VertexBuffer out of range, or two kinds of vertices or of indices at once
    bad_viewport,  ///< a viewport out of range
    bad_depth,     ///< a depth buffer that is too small, or is missing though not to be cleared
};

/// A short English sentence for a status.
[[nodiscard]] const char* describe(Status status);

/// How many texels build_mipmaps writes for `texture`; 0 if its sides are out of range.
[[nodiscard]] std::size_t mipmap_size(const Texture& texture);

/// Fills `storage` with the mip levels of `texture`, up to its max_level, and points
/// texture.mipmaps at them. Each texel is the mean of the area that it covers in the level before.
/// With straight alpha the colours are weighted by it, so that clear texels tint nothing.
/// `storage` holds at least mipmap_size(texture) texels, apart from the texture's own.
///
///     std::vector<Color> levels(mipmap_size(texture));
///     const Status status = build_mipmaps(texture, levels);
[[nodiscard]] Status build_mipmaps(Texture& texture, std::span<Color> storage,
                                   Alpha alpha = Alpha::straight);

/// What a frame cost.
struct Stats {
    /// Triangles, lines and points handed in.
    std::uint64_t submitted = 0;
    /// Triangles that crossed the near or far plane or the guard band and were cut.
    std::uint64_t clipped = 0;
    /// Shapes left to rasterize after culling and clipping.
    std::uint64_t binned = 0;
    /// Blocks of 4x2 pixels that were shaded. Hidden opaque pixels need no shading, and nor do flat
    /// shapes without texture, fog, dither, alpha test or stipple, or most upright sprites.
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
    /// Vertices, indices and texels are read during the call only, and must not overlap the target
    /// or the depth buffer.
    [[nodiscard]] Result render(const Frame& frame, std::span<const Draw> draws);

private:
    struct Memory;
    Backend backend_;
    std::unique_ptr<Memory> memory_;
};

} // namespace halfspace::raster
