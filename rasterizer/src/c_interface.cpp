// The C interface: it copies each descriptor of raster.h into its twin in raster.hpp, and makes the
// same call. Only what a span cannot say, a null array with a count, is checked here.
#include <halfspace/raster.h>
#include <halfspace/raster.hpp>

#include "buffer.hpp"

#include <cstring>

namespace raster = halfspace::raster;

struct HsRenderer {
    raster::Renderer renderer;
    raster::detail::Buffer<raster::Draw> draws;
};

namespace {

template <class Enum>
constexpr std::uint8_t byte(Enum value) {
    return static_cast<std::uint8_t>(value);
}

static_assert(HS_ABI_VERSION == HALFSPACE_SOVERSION);
static_assert(HS_MAX_SIZE == raster::max_size && HS_ABSENT == raster::absent);
static_assert(HS_FAR_DEPTH == raster::far_depth && HS_BEYOND_FAR == raster::beyond_far);
static_assert(sizeof(HsVertex) == sizeof(raster::Vertex) &&
              sizeof(HsMatrix) == sizeof(raster::Matrix));

raster::Rect convert(const HsRect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

raster::Texture convert(const HsTexture& texture) {
    return {.texels = texture.texels,
            .width = texture.width,
            .height = texture.height,
            .wrap = raster::Wrap{texture.wrap_u},
            .wrap_v = raster::Wrap{texture.wrap_v},
            .filter = raster::Filter{texture.filter},
            .format = raster::Format{texture.format},
            .stride = texture.stride,
            .mipmaps = texture.mipmaps,
            .mip_bias = texture.mip_bias,
            .max_level = texture.max_level};
}

raster::State convert(const HsState& state) {
    return {.shading = raster::Shading{state.shading},
            .cull = raster::Cull{state.cull},
            .depth_test = raster::DepthTest{state.depth_test},
            .depth_write = state.depth_write,
            .depth_bias = state.depth_bias,
            .blend = raster::Blend{state.blend},
            .texture = convert(state.texture),
            .alpha_cutoff = state.alpha_cutoff,
            .stipple = state.stipple,
            .dither_bits = state.dither_bits,
            .fog_color = state.fog_color,
            .scissor = convert(state.scissor),
            .lightmap = convert(state.lightmap),
            .color_write = state.color_write};
}

raster::VertexBuffer convert(const HsVertexBuffer& buffer) {
    return {.data = buffer.data,
            .count = buffer.count,
            .stride = buffer.stride,
            .position = buffer.position,
            .color = buffer.color,
            .uv = buffer.uv,
            .uv2 = buffer.uv2,
            .dimensions = buffer.dimensions,
            .color_format = raster::Format{buffer.color_format}};
}

bool has_its_arrays(const HsDraw& draw) {
    return (draw.vertices != nullptr || draw.vertex_count == 0) &&
           (draw.indices != nullptr || draw.indices16 != nullptr || draw.index_count == 0);
}

raster::Draw convert(const HsDraw& draw) {
    raster::Draw result{
        .vertices = {reinterpret_cast<const raster::Vertex*>(draw.vertices), draw.vertex_count},
        .indices = {draw.indices, draw.indices != nullptr ? draw.index_count : 0},
        .state = convert(draw.state),
        .fog = std::to_array(draw.fog),
        .primitive = raster::Primitive{draw.primitive},
        .size = draw.size,
        .vertex_buffer = convert(draw.vertex_buffer),
        .indices16 = {draw.indices16, draw.indices16 != nullptr ? draw.index_count : 0},
        .color = draw.color,
        .viewport = draw.has_viewport ? std::optional(convert(draw.viewport)) : std::nullopt};
    std::memcpy(result.transform.data(), draw.transform.m, sizeof draw.transform.m);
    return result;
}

raster::Frame convert(const HsFrame& frame) {
    const HsTarget& target = frame.target;
    return {.target = {target.pixels, target.width, target.height, target.stride,
                       raster::Format{target.format}, raster::Alpha{target.alpha}},
            .clear = frame.clear,
            .clear_color = frame.clear_color,
            .workers = {frame.workers.parallel_for, frame.workers.user, frame.workers.threads},
            .depth = {{frame.depth.values, frame.depth.count},
                      frame.depth.clear,
                      frame.depth.clear_value},
            .samples = frame.samples};
}

HsMatrix to_c(const raster::Matrix& matrix) {
    HsMatrix result;
    std::memcpy(result.m, matrix.data(), sizeof result.m);
    return result;
}

HsResult refusal(HsStatus status, std::size_t draw = 0) {
    return {byte(status), draw, {}};
}

} // namespace

const char* hs_version() {
    return HALFSPACE_VERSION;
}

int hs_abi_version() {
    return HS_ABI_VERSION;
}

HsFrame hs_default_frame(void* pixels, int width, int height) {
    constexpr raster::Frame frame;
    return {
        .target = {pixels, width, height, 0, byte(frame.target.format), byte(frame.target.alpha)},
        .clear = frame.clear,
        .clear_color = frame.clear_color,
        .workers = {nullptr, nullptr, frame.workers.threads},
        .depth = {nullptr, 0, frame.depth.clear, frame.depth.clear_value},
        .samples = frame.samples};
}

HsDraw hs_default_draw() {
    constexpr raster::Draw defaults;
    HsDraw draw{};
    draw.transform = to_c(defaults.transform);
    draw.state.depth_test = byte(defaults.state.depth_test);
    draw.state.depth_write = defaults.state.depth_write;
    draw.state.texture = draw.state.lightmap = hs_default_texture(nullptr, 0, 0);
    draw.state.scissor = {0, 0, HS_MAX_SIZE, HS_MAX_SIZE};
    draw.state.color_write = defaults.state.color_write;
    draw.size = defaults.size;
    draw.vertex_buffer.color = draw.vertex_buffer.uv = draw.vertex_buffer.uv2 = HS_ABSENT;
    draw.vertex_buffer.dimensions = defaults.vertex_buffer.dimensions;
    draw.vertex_buffer.color_format = byte(defaults.vertex_buffer.color_format);
    draw.color = defaults.color;
    return draw;
}

HsTexture hs_default_texture(const HsColor* texels, int width, int height) {
    constexpr raster::Texture defaults;
    HsTexture texture{};
    texture.texels = texels;
    texture.width = width;
    texture.height = height;
    texture.format = byte(defaults.format);
    texture.max_level = defaults.max_level;
    return texture;
}

HsMatrix hs_pixel_space(int width, int height) {
    return to_c(raster::pixel_space(width, height));
}

size_t hs_mipmap_size(const HsTexture* texture) {
    return texture != nullptr ? raster::mipmap_size(convert(*texture)) : 0;
}

uint8_t hs_build_mipmaps(HsTexture* texture, HsColor* storage, size_t count, uint8_t alpha) {
    if (texture == nullptr) {
        return hs_bad_texture;
    }
    raster::Texture converted = convert(*texture);
    const raster::Status status = raster::build_mipmaps(
        converted, {storage, storage != nullptr ? count : 0}, raster::Alpha{alpha});
    texture->mipmaps = converted.mipmaps;
    return byte(status);
}

bool hs_backend_available(uint8_t backend) {
    return raster::available(raster::Backend{backend});
}

uint8_t hs_best_backend() {
    return byte(raster::best_backend());
}

const char* hs_backend_name(uint8_t backend) {
    return raster::name(raster::Backend{backend});
}

HsRenderer* hs_create_renderer(uint8_t backend) {
    return new (std::nothrow) HsRenderer{raster::Renderer(raster::Backend{backend}), {}};
}

void hs_destroy_renderer(HsRenderer* renderer) {
    delete renderer;
}

uint8_t hs_renderer_backend(const HsRenderer* renderer) {
    return byte(renderer->renderer.backend());
}

HsResult hs_render(HsRenderer* renderer, const HsFrame* frame, const HsDraw* draws, size_t count) {
    if (frame == nullptr) {
        return refusal(hs_bad_target);
    }
    if ((frame->depth.values == nullptr) != (frame->depth.count == 0)) {
        return refusal(hs_bad_depth);
    }
    if (draws == nullptr && count != 0) {
        return refusal(hs_bad_count);
    }
    if (renderer == nullptr || !renderer->draws.reserve(count)) {
        return refusal(hs_out_of_memory);
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (!has_its_arrays(draws[i])) {
            return refusal(hs_bad_layout, i);
        }
        renderer->draws[i] = convert(draws[i]);
    }
    const auto [status, draw, stats] =
        renderer->renderer.render(convert(*frame), {renderer->draws.data(), count});
    return {
        byte(status), draw, {stats.submitted, stats.clipped, stats.binned, stats.blocks_shaded}};
}

const char* hs_describe(uint8_t status) {
    return raster::describe(raster::Status{status});
}
