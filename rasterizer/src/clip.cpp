// The front end for the rare cases, one primitive at a time: triangles that cross a clip plane,
// lines and points. The same code serves every back end.
#include "chunk.hpp"
#include "kernel/vertex.hpp"
#include "lanes/scalar.hpp"

#include <cmath>

namespace halfspace::raster::detail {
namespace {

/// u, v, fog, and the lightmap's u and v.
constexpr std::size_t varying_count = 5;

/// A vertex in clip space. Doubles keep a cut precise when the vertex outside is very far away.
struct ClipVertex {
    double x, y, z, w;
    std::array<double, varying_count> varyings;
    std::array<double, 4> color; ///< from the low byte up
};

struct ScreenVertex {
    Corner corner;
    float inverse_w;
    std::array<float, varying_count> varyings;
};

constexpr int plane_count = 8;

/// Negative outside. The sign is exact, and agrees with the test in kernel/project.hpp.
double distance(const ClipVertex& v, int plane, const Viewport& viewport) {
    switch (plane) {
    case 0:
        return v.z;
    case 1:
        return v.w - v.z;
    case 2:
        return v.w - min_w;
    case 3:
        return max_w - v.w;
    case 4:
        return viewport.guard_x * v.w + v.x;
    case 5:
        return viewport.guard_x * v.w - v.x;
    case 6:
        return viewport.guard_y * v.w + v.y;
    default:
        return viewport.guard_y * v.w - v.y;
    }
}

/// Where an edge meets a plane. Always from the inside, so that both triangles of an edge agree.
ClipVertex cut(const ClipVertex& in, const ClipVertex& out, int plane, const Viewport& viewport) {
    const double inside = distance(in, plane, viewport);
    const double t = inside / (inside - distance(out, plane, viewport));
    const auto mix = [t](double a, double b) { return a + t * (b - a); };
    ClipVertex v{mix(in.x, out.x), mix(in.y, out.y), mix(in.z, out.z), mix(in.w, out.w), {}, {}};
    std::transform(in.varyings.begin(), in.varyings.end(), out.varyings.begin(), v.varyings.begin(),
                   mix);
    std::transform(in.color.begin(), in.color.end(), out.color.begin(), v.color.begin(), mix);
    return v;
}

/// Transforms the vertices of one primitive. False if any value is not finite.
bool fetch(const Slice& slice, U32 index, std::span<ClipVertex> out) {
    const Source& source = *slice.source;
    const Material& material = *slice.material;
    const bool textured = material.texture.texels != nullptr;
    const auto count = static_cast<U32>(out.size());
    U32 indices[3];
    const std::size_t base = read_indices(source, (slice.first + index) * count, count, indices);
    VertexWords words[3];
    U32 uv2[3][2] = {};
    const bool unpacks = needs_unpacking(source, material.lightmap.texels != nullptr);
    if (unpacks) {
        unpack(source, base, indices, count, words, material.lightmap.texels ? uv2 : nullptr);
    }
    for (std::size_t k = 0; k < out.size(); ++k) {
        Vertex v =
            unpacks ? __builtin_bit_cast(Vertex, words[k]) : source.vertices[base + indices[k]];
        if (converts_colors(source)) {
            v.color = vertex_color<Scalar>(source, static_cast<I32>(v.color)).v;
        }
        const auto row = [&](const float(&m)[4]) {
            return double{apply_row<Scalar>(m, v.x, v.y, v.z).v};
        };
        const auto& m = source.transform;
        ClipVertex& to = out[k];
        to = {row(m[0]),
              row(m[1]),
              row(m[2]),
              row(m[3]),
              {textured ? v.u : 0, textured ? v.v : 0, row(source.fog),
               __builtin_bit_cast(float, uv2[k][0]), __builtin_bit_cast(float, uv2[k][1])},
              {}};
        for (std::size_t channel = 0; channel < 4; ++channel) {
            to.color[channel] = k != 0 && material.shading == Shading::flat
                                    ? out[0].color[channel]
                                    : v.color >> (8 * channel) & 0xff;
        }
        // Nine floats cannot overflow a double.
        const auto& [s, t, fog, s2, t2] = to.varyings;
        if (!std::isfinite(to.x + to.y + to.z + to.w + s + t + fog + s2 + t2)) {
            return false;
        }
    }
    return true;
}

/// The clamps undo the rounding of a cut; they never move a vertex that was inside.
ScreenVertex to_screen(const ClipVertex& v, const Material& material) {
    const Viewport& viewport = material.viewport;
    const auto within = [](double x, float low, float high) {
        return static_cast<float>(std::clamp<double>(x, low, high));
    };
    const float w = within(v.w, min_w, max_w);
    const float x = within(v.x, -viewport.guard_x * w, viewport.guard_x * w);
    const float y = within(v.y, -viewport.guard_y * w, viewport.guard_y * w);
    const float inverse_w = 1 / w;
    ScreenVertex out{{snap<Scalar>(x, inverse_w, viewport.scale_x, viewport.offset_x).value(),
                      snap<Scalar>(y, inverse_w, viewport.scale_y, viewport.offset_y).value(),
                      within(v.z, 0, w) * inverse_w, 0},
                     inverse_w,
                     {}};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        out.corner.color |= static_cast<U32>(within(v.color[channel] + 0.5, 0, 255))
                            << (8 * channel);
    }
    const std::size_t used = material.lightmap.texels ? varying_count
                             : material.has_varyings  ? 3
                                                      : 0;
    for (std::size_t varying = 0; varying < used; ++varying) {
        out.varyings[varying] = within(v.varyings[varying], -__FLT_MAX__, __FLT_MAX__);
    }
    return out;
}

/// The plain twin of the cull and write in kernel/project.hpp.
void append(const Slice& slice, Cull cull, const std::array<ScreenVertex, 3>& vertices) {
    Corners<Scalar> c{};
    for (std::size_t k = 0; k < 3; ++k) {
        c.x[k] = vertices[k].corner.x;
        c.y[k] = vertices[k].corner.y;
    }
    const float area = signed_area(c).v;
    const Boxes<Scalar> box = touched_pixels(c, *slice.material);
    if (area == 0 || cull == (area < 0 ? Cull::front : Cull::back) ||
        box.left.value() >= box.right.value() || box.top.value() >= box.bottom.value()) {
        return;
    }
    ShapeList& list = *slice.list;
    const U32 slot = take_slots(list, box.top.v, slice.material->has_varyings ? 2 : 1);
    list.refs[list.count] = slot | slice.material_ref;
    list.spans[list.count++] = tile_span(c, box, slice.material->viewport.tiles_across).v;
    Shape shape{};
    Varyings varyings{};
    for (std::size_t k = 0; k < 3; ++k) {
        shape.corner[k] = vertices[k].corner;
        shape.inverse_w[k] = vertices[k].inverse_w;
        std::copy_n(vertices[k].varyings.begin(), 4, varyings.corner[k]);
        varyings.lightmap_v[k] = vertices[k].varyings[4];
    }
    list.shapes[slot] = shape;
    if (slice.material->has_varyings) {
        std::memcpy(list.shapes + slot + 1, &varyings, sizeof varyings);
    }
}

/// Two triangles that join `a` to `b`, reaching (dx, dy) to either side.
void append_band(const Slice& slice, const ScreenVertex& a, const ScreenVertex& b, I32 dx, I32 dy) {
    const auto moved = [&](ScreenVertex v, I32 side) {
        v.corner.x += side * dx;
        v.corner.y += side * dy;
        return v;
    };
    append(slice, Cull::none, {moved(a, -1), moved(a, 1), moved(b, 1)});
    append(slice, Cull::none, {moved(a, -1), moved(b, 1), moved(b, -1)});
}

/// OpenGL's diamond-exit rule: a line has a pixel if it leaves the diamond |x| + |y| < 1/2 around
/// its centre. A band has the pixels whose centres it passes. The two differ only for an end that
/// is past a centre but still in its diamond, which is moved back along the line to that centre.
/// False: the line leaves no diamond.
bool trim_to_diamonds(Corner& a, Corner& b, I32 Corner::* major, I32 Corner::* minor) {
    constexpr I32 half = 1 << (subpixel_bits - 1);
    const auto from_centre = [](I32 x) { return ((x + half) & (2 * half - 1)) - half; };
    const I32 length = b.*major - a.*major;
    if (length == 0) {
        return false;
    }
    const I32 direction = length > 0 ? 1 : -1;
    const double slope = static_cast<double>(b.*minor - a.*minor) / length;
    const double depth_slope = (double{b.z} - a.z) / length;
    for (Corner* end : {&a, &b}) {
        const I32 past = from_centre(end->*major) * direction;
        if (past == 0 || (past > 0 && past + std::abs(from_centre(end->*minor)) < half)) {
            // The top-left rule gives a centre to the band on its greater side.
            const I32 move = direction > 0 ? -past : past + 1;
            end->*major += move;
            end->*minor += static_cast<I32>(std::lround(move * slope));
            end->z = static_cast<float>(std::clamp(end->z + move * depth_slope, 0.0, 1.0));
        }
    }
    return (b.*major - a.*major) * direction > 0;
}

/// Cuts a segment to the clip volume. False if none of it is inside.
bool clip_segment(ClipVertex& a, ClipVertex& b, const Viewport& viewport) {
    for (int plane = 0; plane < plane_count; ++plane) {
        const bool a_outside = distance(a, plane, viewport) < 0;
        const bool b_outside = distance(b, plane, viewport) < 0;
        if (a_outside && b_outside) {
            return false;
        }
        if (a_outside) {
            a = cut(b, a, plane, viewport);
        } else if (b_outside) {
            b = cut(a, b, plane, viewport);
        }
    }
    return true;
}

} // namespace

void clip_triangle(const Slice& slice, U32 index) {
    const Viewport& viewport = slice.material->viewport;
    ClipVertex polygons[2][max_polygon];
    ClipVertex* polygon = polygons[0];
    ClipVertex* spare = polygons[1];
    std::size_t count = 3;
    if (!fetch(slice, index, {polygon, count})) {
        return;
    }
    for (int plane = 0; plane < plane_count && count >= 3; ++plane) {
        U32 outside = 0;
        for (std::size_t i = 0; i < count; ++i) {
            outside |= (distance(polygon[i], plane, viewport) < 0 ? 1U : 0U) << i;
        }
        if (outside == 0) {
            continue;
        }
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count && kept + 2 <= max_polygon; ++i) {
            const std::size_t next = i + 1 == count ? 0 : i + 1;
            const bool inside = (outside >> i & 1) == 0;
            if (inside) {
                spare[kept++] = polygon[i];
            }
            if (inside != ((outside >> next & 1) == 0)) {
                spare[kept++] =
                    cut(polygon[inside ? i : next], polygon[inside ? next : i], plane, viewport);
            }
        }
        std::swap(polygon, spare);
        count = kept;
    }
    if (count < 3 || !slice.chunk->make_room_to_clip()) {
        return;
    }
    std::array<ScreenVertex, 3> fan{
        to_screen(polygon[0], *slice.material), {}, to_screen(polygon[1], *slice.material)};
    for (std::size_t i = 2; i < count; ++i) {
        fan[1] = fan[2];
        fan[2] = to_screen(polygon[i], *slice.material);
        append(slice, slice.material->cull, fan);
    }
}

void project_lines_and_points(const Slice& slice) {
    const Viewport& viewport = slice.material->viewport;
    const std::size_t corners = corners_of(slice.source->primitive);
    const I32 half = slice.source->half_size;
    for (U32 index = 0; index < slice.count; ++index) {
        std::array<ClipVertex, 2> ends{};
        if (!fetch(slice, index, {ends.data(), corners}) ||
            !clip_segment(ends[0], ends[corners - 1], viewport)) {
            continue;
        }
        ScreenVertex a = to_screen(ends[0], *slice.material);
        ScreenVertex b = to_screen(ends[corners - 1], *slice.material);
        if (corners == 1) {
            a.corner.x -= half;
            b.corner.x += half;
        }
        const bool steep = std::abs(b.corner.y - a.corner.y) > std::abs(b.corner.x - a.corner.x);
        if (corners == 2 && !slice.material->multisampled &&
            !trim_to_diamonds(a.corner, b.corner, steep ? &Corner::y : &Corner::x,
                              steep ? &Corner::x : &Corner::y)) {
            continue;
        }
        append_band(slice, a, b, steep ? half : 0, steep ? 0 : half);
    }
}

} // namespace halfspace::raster::detail
