// Halfspace rasterizer for C99, and for any language that can call C. Link libhalfspace.
// SPDX-License-Identifier: MIT
//
// Each type, field, enumerator and function is the one of that name in raster.hpp, which states
// its contract; only what differs is said here. The pictures are the same, byte for byte.
//
// Zero is not every field's default, so start each descriptor from its hs_default function:
//
//     HsFrame frame = hs_default_frame(pixels, width, height);
//     HsDraw draw = hs_default_draw();
//     draw.vertices = corners;
//     draw.vertex_count = 3;
//     HsResult result = hs_render(renderer, &frame, &draw, 1);
//
// Fields that hold an enumerator are single bytes, so that the layout is the same for every
// compiler. A release that changes any layout has another HS_ABI_VERSION, and another SONAME.
#ifndef HALFSPACE_RASTER_H
#define HALFSPACE_RASTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The number in the shared library's SONAME.
#define HS_ABI_VERSION 1

#if defined(_WIN32) && defined(HS_BUILDING_LIBRARY)
#define HS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define HS_API __attribute__((visibility("default")))
#else
#define HS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using)

#define HS_MAX_SIZE 8192
#define HS_ABSENT (-1)
#define HS_FAR_DEPTH 0x40000000
#define HS_BEYOND_FAR 0x7fffffff

/// 0xAARRGGBB, not premultiplied.
typedef uint32_t HsColor;
/// Over HS_FAR_DEPTH, it is clip z / w.
typedef int32_t HsDepth;

enum HsFormat { hs_format_xrgb8888, hs_format_rgb565, hs_format_argb8888, hs_format_rgba8888 };
enum HsAlpha { hs_alpha_straight, hs_alpha_premultiplied };
enum HsWrap { hs_wrap_repeat, hs_wrap_clamp, hs_wrap_mirror };
enum HsFilter { hs_filter_nearest, hs_filter_bilinear, hs_filter_trilinear };
enum HsPrimitive { hs_primitive_triangles, hs_primitive_lines, hs_primitive_points };
enum HsShading { hs_shading_flat, hs_shading_smooth };
enum HsCull { hs_cull_none, hs_cull_back, hs_cull_front };
enum HsBackend { hs_backend_scalar, hs_backend_simd128, hs_backend_avx2 };

enum HsDepthTest {
    hs_depth_always,
    hs_depth_less,
    hs_depth_less_equal,
    hs_depth_equal,
    hs_depth_not_equal,
    hs_depth_greater,
    hs_depth_greater_equal,
    hs_depth_never
};

enum HsBlend {
    hs_blend_opaque,
    hs_blend_alpha,
    hs_blend_additive,
    hs_blend_multiply,
    hs_blend_premultiplied,
    hs_blend_subtract
};

enum HsStatus {
    hs_ok,
    hs_bad_target,
    hs_bad_count,
    hs_bad_index,
    hs_bad_texture,
    hs_bad_state,
    hs_out_of_memory,
    hs_bad_layout,
    hs_bad_viewport,
    hs_bad_depth
};

typedef struct HsVertex {
    float x, y, z;
    HsColor color;
    float u, v;
} HsVertex;

/// m[i] is the row that gives clip[i].
typedef struct HsMatrix {
    float m[4][4];
} HsMatrix;

typedef struct HsRect {
    int x, y, width, height;
} HsRect;

typedef struct HsTexture {
    const HsColor* texels;
    int width, height;
    uint8_t wrap_u, wrap_v; ///< HsWrap, each for its own axis
    uint8_t filter;         ///< HsFilter
    uint8_t format;         ///< HsFormat
    ptrdiff_t stride;
    const HsColor* mipmaps;
    float mip_bias;
    uint8_t max_level;
} HsTexture;

typedef struct HsState {
    uint8_t shading;    ///< HsShading
    uint8_t cull;       ///< HsCull
    uint8_t depth_test; ///< HsDepthTest
    bool depth_write;
    float depth_bias;
    uint8_t blend; ///< HsBlend
    HsTexture texture;
    uint8_t alpha_cutoff;
    bool stipple;
    uint8_t dither_bits;
    HsColor fog_color;
    HsRect scissor;
    HsTexture lightmap;
    bool color_write;
} HsState;

typedef struct HsVertexBuffer {
    const void* data;
    size_t count;
    int stride;
    int position, color, uv, uv2;
    int dimensions;
    uint8_t color_format; ///< HsFormat
} HsVertexBuffer;

/// An array that is null must have a count of 0, or the draw is refused with hs_bad_layout.
typedef struct HsDraw {
    const HsVertex* vertices;
    size_t vertex_count;
    const uint32_t* indices;
    /// How many there are of `indices`, or of `indices16`.
    size_t index_count;
    HsMatrix transform;
    HsState state;
    float fog[4];
    uint8_t primitive; ///< HsPrimitive
    float size;
    HsVertexBuffer vertex_buffer;
    const uint16_t* indices16;
    HsColor color;
    /// False: `viewport` is not read.
    bool has_viewport;
    HsRect viewport;
} HsDraw;

typedef struct HsTarget {
    void* pixels;
    int width, height;
    ptrdiff_t stride;
    uint8_t format; ///< HsFormat
    uint8_t alpha;  ///< HsAlpha
} HsTarget;

typedef struct HsDepthBuffer {
    /// `count` values. Null with a count is refused with hs_bad_depth, and so is the reverse.
    HsDepth* values;
    size_t count;
    bool clear;
    HsDepth clear_value;
} HsDepthBuffer;

typedef struct HsWorkers {
    void (*parallel_for)(void* user, int count, void (*job)(void* context, int index),
                         void* context);
    void* user;
    int threads;
} HsWorkers;

typedef struct HsFrame {
    HsTarget target;
    bool clear;
    HsColor clear_color;
    HsWorkers workers;
    HsDepthBuffer depth;
    int samples;
} HsFrame;

typedef struct HsStats {
    uint64_t submitted, clipped, binned, blocks_shaded;
} HsStats;

typedef struct HsResult {
    uint8_t status; ///< HsStatus
    size_t draw;
    HsStats stats;
} HsResult;

/// One thread may use a renderer at a time; renderers share nothing.
typedef struct HsRenderer HsRenderer;

/// The release of the library that is loaded, such as "0.2.0".
HS_API const char* hs_version(void);

/// The HS_ABI_VERSION of the library that is loaded. Unless it is the header's, call nothing else.
HS_API int hs_abi_version(void);

/// A frame that clears packed xrgb8888 pixels to black, with one sample and no depth buffer.
HS_API HsFrame hs_default_frame(void* pixels, int width, int height);

/// A draw with no vertices: opaque flat triangles in clip space, with the depth test "less".
HS_API HsDraw hs_default_draw(void);

/// A texture of packed HsColor rows that repeats, sampled at the nearest texel.
HS_API HsTexture hs_default_texture(const HsColor* texels, int width, int height);

HS_API HsMatrix hs_pixel_space(int width, int height);

/// 0 if `texture` is null.
HS_API size_t hs_mipmap_size(const HsTexture* texture);

/// `storage` has room for `count` texels; `alpha` is an HsAlpha. Returns an HsStatus.
HS_API uint8_t hs_build_mipmaps(HsTexture* texture, HsColor* storage, size_t count, uint8_t alpha);

/// `backend` is an HsBackend, here and below.
HS_API bool hs_backend_available(uint8_t backend);
HS_API uint8_t hs_best_backend(void);
HS_API const char* hs_backend_name(uint8_t backend);

/// Null if memory has run out. hs_render takes that, and returns hs_out_of_memory.
HS_API HsRenderer* hs_create_renderer(uint8_t backend);

/// Does nothing with null.
HS_API void hs_destroy_renderer(HsRenderer* renderer);

/// The back end that a renderer, which is not null, uses.
HS_API uint8_t hs_renderer_backend(const HsRenderer* renderer);

/// Draws `count` draws. A null frame is hs_bad_target, and null draws with a count hs_bad_count.
HS_API HsResult hs_render(HsRenderer* renderer, const HsFrame* frame, const HsDraw* draws,
                          size_t count);

/// A short English sentence for an HsStatus.
HS_API const char* hs_describe(uint8_t status);

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}
#endif

#endif
