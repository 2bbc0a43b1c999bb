#include "plan.hpp"

#include <bit>
#include <cmath>

namespace halfspace::raster::detail {
namespace {

constexpr float max_depth_bias = 0.25F;
constexpr float max_primitive_size = 256;

bool size_in_range(int size) {
    return size >= 1 && size <= max_size;
}

std::ptrdiff_t row_bytes(const Target& target) {
    return target.width * (target.format == Format::rgb565 ? 2 : 4);
}

bool valid(const Target& target) {
    return target.pixels != nullptr && size_in_range(target.width) &&
           size_in_range(target.height) && target.format <= Format::rgb565 &&
           (target.stride == 0 || target.stride >= row_bytes(target) ||
            target.stride <= -row_bytes(target));
}

bool valid(const Texture& texture) {
    const auto valid_side = [](int side) {
        return size_in_range(side) && (side & (side - 1)) == 0;
    };
    return texture.texels == nullptr || (valid_side(texture.width) && valid_side(texture.height));
}

bool valid(const State& state) {
    return state.shading <= Shading::smooth && state.cull <= Cull::front &&
           state.depth_test <= DepthTest::less_equal && state.blend <= Blend::additive &&
           state.texture.wrap <= Wrap::clamp && state.dither_bits < 8 &&
           std::abs(state.depth_bias) <= max_depth_bias;
}

std::size_t corner_count(const Draw& draw) {
    return draw.indices.empty() ? draw.vertices.size() : draw.indices.size();
}

Status check(const Draw& draw) {
    if (!valid(draw.state) || draw.primitive > Primitive::points || std::isnan(draw.size) ||
        draw.size < 0 || draw.size > max_primitive_size) {
        return Status::bad_state;
    }
    if (!valid(draw.state.texture)) {
        return Status::bad_texture;
    }
    return corner_count(draw) % corners_of(draw.primitive) == 0 ? Status::ok : Status::bad_count;
}

int tiles_along(int size) {
    return (size + tile_size - 1) / tile_size;
}

Viewport make_viewport(const Target& target) {
    const auto half = [](int size) { return static_cast<float>(size << (subpixel_bits - 1)); };
    const auto guard = [](int size) {
        float widths = 1;
        for (; size <= guard_pixels; size *= 2) {
            widths *= 2;
        }
        return widths;
    };
    const float offset = snap_magic - half(1);
    return {half(target.width),           -half(target.height), half(target.width) + offset,
            half(target.height) + offset, guard(target.width),  guard(target.height),
            tiles_along(target.width)};
}

Material make_material(const State& state, bool fogged, const Target& target) {
    const auto within = [](std::int64_t x, int size) {
        return static_cast<I32>(std::clamp<std::int64_t>(x, 0, size));
    };
    const Rect& rect = state.scissor;
    const Box scissor{within(rect.x, target.width), within(rect.y, target.height),
                      within(std::int64_t{rect.x} + rect.width, target.width),
                      within(std::int64_t{rect.y} + rect.height, target.height)};
    const bool has_extras = fogged || state.texture.texels != nullptr;
    const bool interpolated = has_extras || state.shading == Shading::smooth;
    const bool cutout = state.alpha_cutoff != 0 || state.stipple;
    return {
        .state = state,
        .scissor = scissor,
        .depth_bias = static_cast<I32>(state.depth_bias * depth_scale),
        .texture_shift = std::countr_zero(static_cast<U32>(state.texture.width)),
        .scissored = scissor.right - scissor.left != target.width ||
                     scissor.bottom - scissor.top != target.height,
        .fogged = fogged,
        .has_extras = has_extras,
        .cutout = cutout,
        .occludes = state.blend == Blend::opaque && !cutout,
        .interpolated = interpolated,
        .plain = !interpolated && !cutout && state.dither_bits == 0,
    };
}

Source make_source(const Draw& draw, std::size_t position, std::size_t material) {
    Source source{
        .vertices = draw.vertices.data(),
        .indices = draw.indices.empty() ? nullptr : draw.indices.data(),
        .vertex_count = draw.vertices.size(),
        .primitives = corner_count(draw) / corners_of(draw.primitive),
        .draw = position,
        .transform = {},
        .fog = {},
        .primitive = draw.primitive,
        .half_size = static_cast<I32>(draw.size * (1 << (subpixel_bits - 1))),
        .material = material,
    };
    for (std::size_t row = 0; row < 4; ++row) {
        std::copy(draw.transform[row].begin(), draw.transform[row].end(), source.transform[row]);
    }
    std::copy(draw.fog.begin(), draw.fog.end(), source.fog);
    return source;
}

} // namespace

Result Plan::prepare(const Frame& frame, std::span<const Draw> draws) {
    if (!valid(frame.target)) {
        return {.status = Status::bad_target};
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
    viewport = make_viewport(target);
    tile_count = static_cast<U32>(viewport.tiles_across * tiles_along(target.height));

    primitives = 0;
    std::size_t source_count = 0;
    std::size_t material_count = 0;
    for (std::size_t position = 0; position < draws.size(); ++position) {
        const Draw& draw = draws[position];
        if (const Status status = check(draw); status != Status::ok) {
            return {.status = status, .draw = position};
        }
        if (corner_count(draw) == 0) {
            continue;
        }
        const bool fogged = draw.fog != std::array<float, 4>{};
        if (material_count == 0 || materials[material_count - 1].state != draw.state ||
            materials[material_count - 1].fogged != fogged) {
            materials[material_count++] = make_material(draw.state, fogged, target);
        }
        sources[source_count] = make_source(draw, position, material_count - 1);
        primitives += sources[source_count++].primitives;
    }
    return {};
}

} // namespace halfspace::raster::detail
