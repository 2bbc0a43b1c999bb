#include "plan.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace halfspace::raster::detail {
namespace {

constexpr float max_depth_bias = 0.25F;
constexpr float max_primitive_size = 256;
constexpr float max_mip_bias = 16;
/// A row's offset in texels is a product of 16-bit numbers.
constexpr std::ptrdiff_t max_texture_stride = 65536;

bool size_in_range(int size) {
    return size >= 1 && size <= max_size;
}

bool has_32_bits(Format format) {
    return format <= Format::rgba8888 && format != Format::rgb565;
}

std::ptrdiff_t row_bytes(const Target& target) {
    return target.width * (target.format == Format::rgb565 ? 2 : 4);
}

bool rows_are_apart(std::ptrdiff_t stride, std::ptrdiff_t row) {
    return stride == 0 || stride >= row || stride <= -row;
}

Status check_frame(const Frame& frame) {
    const Target& target = frame.target;
    const std::size_t depths = frame.depth.values.size();
    if ((target.pixels == nullptr && depths == 0) || !size_in_range(target.width) ||
        !size_in_range(target.height) || target.format > Format::rgba8888 ||
        target.alpha > Alpha::premultiplied || !rows_are_apart(target.stride, row_bytes(target)) ||
        (frame.samples != 1 && frame.samples != max_samples)) {
        return Status::bad_target;
    }
    const int needed = target.width * target.height * frame.samples;
    const bool uses_buffer = depths != 0 || !frame.depth.clear;
    return uses_buffer && depths < static_cast<std::size_t>(needed) ? Status::bad_depth
                                                                    : Status::ok;
}

bool valid(const Rect& viewport) {
    const auto fits = [](int start, int size) {
        return size >= 0 && size <= max_size && start >= -max_size && start <= max_size - size;
    };
    return fits(viewport.x, viewport.width) && fits(viewport.y, viewport.height);
}

bool valid(const VertexBuffer& buffer) {
    const auto fits = [&](int offset, int words) {
        return offset >= 0 && offset <= buffer.stride - 4 * words;
    };
    const auto fits_or_absent = [&](int offset, int words) {
        return offset == absent || fits(offset, words);
    };
    return buffer.data != nullptr && buffer.stride > 0 &&
           buffer.count <= PTRDIFF_MAX / static_cast<std::size_t>(buffer.stride) &&
           (buffer.dimensions == 2 || buffer.dimensions == 3) &&
           fits(buffer.position, buffer.dimensions) && fits_or_absent(buffer.color, 1) &&
           fits_or_absent(buffer.uv, 2) && fits_or_absent(buffer.uv2, 2) &&
           has_32_bits(buffer.color_format);
}

/// The part of a draw that its Material is made from.
Status check_material(const Draw& draw) {
    const State& state = draw.state;
    if (state.shading > Shading::smooth || state.cull > Cull::front ||
        state.depth_test > DepthTest::never || state.blend > Blend::subtract ||
        state.dither_bits >= 8 || !(std::abs(state.depth_bias) <= max_depth_bias)) {
        return Status::bad_state;
    }
    if (state.texture.texels != nullptr && check(state.texture) != Status::ok) {
        return check(state.texture);
    }
    if (state.lightmap.texels != nullptr && check(state.lightmap) != Status::ok) {
        return check(state.lightmap);
    }
    return draw.viewport && !valid(*draw.viewport) ? Status::bad_viewport : Status::ok;
}

/// For a draw that has one kind of vertices and at most one of indices.
std::size_t corner_count(const Draw& draw) {
    const std::size_t indices = draw.indices.size() + draw.indices16.size();
    return indices != 0 ? indices : draw.vertices.size() + draw.vertex_buffer.count;
}

/// The rest of a draw.
Status check_source(const Draw& draw) {
    if (draw.primitive > Primitive::points || !(draw.size >= 0) || draw.size > max_primitive_size) {
        return Status::bad_state;
    }
    if ((draw.vertex_buffer.count != 0 && (!draw.vertices.empty() || !valid(draw.vertex_buffer))) ||
        (!draw.indices16.empty() && !draw.indices.empty())) {
        return Status::bad_layout;
    }
    return corner_count(draw) % corners_of(draw.primitive) == 0 ? Status::ok : Status::bad_count;
}

bool is_fogged(const Draw& draw) {
    return draw.fog != std::array<float, 4>{};
}

bool same_material(const Draw& a, const Draw& b) {
    return a.state == b.state && a.viewport == b.viewport && is_fogged(a) == is_fogged(b);
}

int tiles_along(int size) {
    return (size + tile_size - 1) / tile_size;
}

Viewport make_viewport(const Rect& area, const Target& target) {
    const auto half = [](int size) {
        return static_cast<float>(size * (1 << (subpixel_bits - 1)));
    };
    const auto offset = [&](int start, int size) {
        return half(2 * start + size - 1) + snap_magic;
    };
    const auto guard = [](int size) {
        return static_cast<float>(
            std::bit_floor(static_cast<U32>(2 * guard_pixels / std::max(size, 1))));
    };
    return {half(area.width),           -half(area.height),
            offset(area.x, area.width), offset(area.y, area.height),
            guard(area.width),          guard(area.height),
            tiles_along(target.width)};
}

/// The part of `rect` that is within `limit`.
Box intersect(const Rect& rect, const Box& limit) {
    const auto within = [](std::int64_t x, I32 low, I32 high) {
        return static_cast<I32>(std::max<std::int64_t>(std::min<std::int64_t>(x, high), low));
    };
    return {within(rect.x, limit.left, limit.right), within(rect.y, limit.top, limit.bottom),
            within(std::int64_t{rect.x} + rect.width, limit.left, limit.right),
            within(std::int64_t{rect.y} + rect.height, limit.top, limit.bottom)};
}

void set_sampler(Sampler& sampler, const Texture& texture) {
    sampler.texels = texture.texels;
    if (texture.texels == nullptr) {
        return;
    }
    const auto is_power_of_two = [](int side) { return (side & (side - 1)) == 0; };
    sampler.mipmaps = texture.mipmaps;
    sampler.width = texture.width;
    sampler.height = texture.height;
    sampler.pitch = texture.stride == 0 ? texture.width : static_cast<I32>(texture.stride / 4);
    sampler.last_level = texture.mipmaps != nullptr ? last_level(texture) : 0;
    sampler.mip_bias = static_cast<I32>(texture.mip_bias * 256);
    sampler.wrap[0] = texture.wrap;
    sampler.wrap[1] = texture.wrap_v.value_or(texture.wrap);
    sampler.filter = texture.filter;
    sampler.format = texture.format;
    const bool powers_of_two = is_power_of_two(texture.width) && is_power_of_two(texture.height);
    sampler.direct = texture.filter == Filter::nearest && sampler.pitch > 0 &&
                     sampler.wrap[1] == texture.wrap && texture.wrap != Wrap::mirror &&
                     (powers_of_two || (texture.wrap == Wrap::clamp && sampler.last_level == 0));
}

DepthUse depth_use(const State& state, bool cutout) {
    if (state.depth_test > DepthTest::less_equal) {
        return DepthUse::general;
    }
    // A cutout's depth is written after shading has shown which pixels stay.
    if (!state.depth_write || cutout) {
        return state.depth_test == DepthTest::always ? DepthUse::none : DepthUse::test;
    }
    return state.depth_test == DepthTest::less ? DepthUse::test_write : DepthUse::any_write;
}

U32 steps_of(const Material& material) {
    const auto step = [](bool taken, U32 bit) { return taken ? bit : 0; };
    const Sampler& texture = material.texture;
    const bool ends = material.color_write && !material.cutout && !material.multisampled;
    return step(texture.texels != nullptr && texture.format != Format::argb8888, step_convert) |
           step(texture.texels != nullptr && texture.last_level != 0, step_levels) |
           step(!material.occludes, step_alpha) |
           step(material.lightmap.texels != nullptr, step_lightmap) |
           step(material.fogged, step_fog) | step(material.dither_top != 0, step_dither) |
           step(ends && material.blend == Blend::opaque, step_paint) |
           step(ends && material.blend == Blend::alpha && !material.blends_alpha, step_blend) |
           step(material.cutout && material.blend == Blend::opaque && material.color_write &&
                    material.depth_write && material.depth_use == DepthUse::test &&
                    !material.multisampled,
                step_cut_out);
}

void set_material(Material& material, const Draw& draw, const Frame& frame,
                  const Viewport& whole_viewport) {
    const State& state = draw.state;
    const Target& target = frame.target;
    material.shading = state.shading;
    material.cull = state.cull;
    material.depth_test = state.depth_test;
    material.blend = state.blend;
    material.alpha_cutoff = state.alpha_cutoff;
    const I32 top = (1 << state.dither_bits) - 1;
    material.dither_top = static_cast<std::uint8_t>(top);
    material.dither_scale = top != 0 ? (255 * 256 + top / 2) / top : 0;
    material.depth_write = state.depth_write;
    material.color_write = state.color_write && target.pixels != nullptr;
    material.stipple = state.stipple;
    material.fog_color = state.fog_color;
    material.depth_bias = static_cast<I32>(state.depth_bias * depth_scale);
    set_sampler(material.texture, state.texture);
    set_sampler(material.lightmap, state.lightmap);
    material.lightmap.direct = false; // shading fetches the indices of one sampler only

    Box limit{0, 0, target.width, target.height};
    material.viewport = whole_viewport;
    if (draw.viewport) {
        limit = intersect(*draw.viewport, limit);
        material.viewport = make_viewport(*draw.viewport, target);
    }
    const Box scissor = state.scissor == Rect{} ? limit : intersect(state.scissor, limit);
    material.scissor = scissor;
    material.scissored = scissor.right - scissor.left != target.width ||
                         scissor.bottom - scissor.top != target.height;

    const bool opaque = state.blend == Blend::opaque;
    material.fogged = is_fogged(draw);
    material.multisampled = frame.samples != 1;
    material.blends_alpha = !opaque && target.format >= Format::argb8888;
    material.has_varyings =
        material.fogged || state.texture.texels != nullptr || state.lightmap.texels != nullptr;
    material.interpolated = material.has_varyings || state.shading == Shading::smooth;
    material.cutout = state.alpha_cutoff != 0 || state.stipple;
    material.occludes = opaque && !material.cutout && material.color_write;
    material.depth_use = depth_use(state, material.cutout);
    // Each walk that paints or takes boxes is compiled apart, so only common states have one.
    const bool general = material.depth_use == DepthUse::general;
    const bool paints =
        opaque || (state.blend <= Blend::additive && !material.blends_alpha && !general);
    material.flat_fill = paints && material.color_write && !material.interpolated &&
                         !material.cutout && state.dither_bits == 0;
    const bool has_lightmap = state.lightmap.texels != nullptr;
    material.joins_boxes = !material.fogged && !has_lightmap && !general;
    const Sampler& texture = material.texture;
    const bool copies_texels = paints && material.color_write && texture.texels != nullptr &&
                               texture.filter == Filter::nearest && texture.last_level == 0 &&
                               !state.stipple && state.dither_bits == 0;
    const bool blends_one_color = material.flat_fill && state.blend == Blend::alpha;
    material.blits = material.joins_boxes && (copies_texels || blends_one_color) &&
                     state.depth_test == DepthTest::always && !state.depth_write &&
                     !material.multisampled;
    material.steps = steps_of(material);
}

void set_source(Source& source, const Draw& draw, std::size_t position, std::size_t material) {
    const bool has_buffer = draw.vertex_buffer.count != 0;
    source.vertices = draw.vertices.data();
    source.buffer = has_buffer ? &draw.vertex_buffer : nullptr;
    source.indices = draw.indices.empty() ? nullptr : draw.indices.data();
    source.indices16 = draw.indices16.empty() ? nullptr : draw.indices16.data();
    source.vertex_count = draw.vertices.size() + draw.vertex_buffer.count;
    source.primitives = corner_count(draw) / corners_of(draw.primitive);
    source.draw = position;
    static_assert(sizeof source.transform == sizeof draw.transform);
    std::memcpy(source.transform, draw.transform.data(), sizeof source.transform);
    std::memcpy(source.fog, draw.fog.data(), sizeof source.fog);
    source.color = draw.color;
    source.primitive = draw.primitive;
    source.half_size = static_cast<I32>(draw.size * (1 << (subpixel_bits - 1)));
    source.material = material;
}

} // namespace

Status check(const Texture& texture) {
    if (texture.wrap > Wrap::mirror || texture.wrap_v.value_or(texture.wrap) > Wrap::mirror ||
        texture.filter > Filter::trilinear) {
        return Status::bad_state;
    }
    const bool valid = size_in_range(texture.width) && size_in_range(texture.height) &&
                       has_32_bits(texture.format) && texture.stride % 4 == 0 &&
                       rows_are_apart(texture.stride, 4 * texture.width) &&
                       texture.stride >= -max_texture_stride &&
                       texture.stride <= max_texture_stride &&
                       std::abs(texture.mip_bias) <= max_mip_bias;
    return valid ? Status::ok : Status::bad_texture;
}

int last_level(const Texture& texture) {
    const auto longer = static_cast<U32>(std::max(texture.width, texture.height));
    return std::min<int>(31 - std::countl_zero(longer), texture.max_level);
}

Result Plan::prepare(const Frame& frame, std::span<const Draw> draws) {
    if (const Status status = check_frame(frame); status != Status::ok) {
        return {.status = status};
    }
    // Starting with room to spare means that a scene which grows a little allocates nothing.
    const std::size_t room = std::max<std::size_t>(draws.size(), 1024);
    if (!sources.reserve(room) || !materials.reserve(room)) {
        return {.status = Status::out_of_memory};
    }
    target = frame.target;
    if (target.stride == 0) {
        target.stride = row_bytes(target);
    }
    tiles_across = tiles_along(target.width);
    tile_count = static_cast<U32>(tiles_across * tiles_along(target.height));

    const Viewport whole_viewport = make_viewport({0, 0, target.width, target.height}, target);
    primitives = 0;
    most_shared_vertices = 0;
    std::size_t source_count = 0;
    std::size_t material_count = 0;
    const Draw* latest_material = nullptr;
    for (std::size_t position = 0; position < draws.size(); ++position) {
        const Draw& draw = draws[position];
        const bool is_new = latest_material == nullptr || !same_material(draw, *latest_material);
        Status status = is_new ? check_material(draw) : Status::ok;
        if (status == Status::ok) {
            status = check_source(draw);
        }
        if (status != Status::ok) {
            return {.status = status, .draw = position};
        }
        if (corner_count(draw) == 0) {
            continue;
        }
        if (is_new) {
            set_material(materials[material_count++], draw, frame, whole_viewport);
            latest_material = &draw;
        }
        set_source(sources[source_count], draw, position, material_count - 1);
        const Source& source = sources[source_count++];
        primitives += source.primitives;
        if (source.vertex_count < corner_count(draw) &&
            source.vertex_count <= max_shared_vertices) {
            most_shared_vertices = std::max(most_shared_vertices, source.vertex_count);
        }
    }
    return {};
}

} // namespace halfspace::raster::detail
