// The data that passes between the driver and the kernels.
//
// Kernels are compiled for different instruction sets, and the linker keeps just one copy of an
// inline function. So this file has plain data only: no functions, constructors or containers.
#pragma once

#include <halfspace/raster.hpp>

#include <cstddef>
#include <cstdint>

#if defined(__i386__) && !defined(__SSE2_MATH__)
#error "x87 arithmetic would change the picture: compile with -msse2 -mfpmath=sse"
#endif

namespace halfspace::raster::detail {

using I32 = std::int32_t;
using U32 = std::uint32_t;

// Every back end works on the same tiles and blocks, so lane width cannot change a result.
constexpr int tile_shift = 6;
constexpr int tile_size = 1 << tile_shift;
constexpr int block_width = 4;
constexpr int block_height = 2;
constexpr int block_pixels = block_width * block_height;
constexpr int blocks_across = tile_size / block_width;
constexpr int blocks_down = tile_size / block_height;
constexpr int tile_blocks = blocks_across * blocks_down;
constexpr int tile_pixels = tile_size * tile_size;
constexpr int max_lanes = 8;
constexpr int max_samples = 4;
/// Subpixels from a pixel's centre to each of four samples, x then y.
constexpr I32 sample_offsets[max_samples][2] = {{-32, -96}, {96, -32}, {-96, 32}, {32, 96}};
/// Of the largest texture, level 0 included.
constexpr int max_levels = 14;

/// Snapped vertices are within this many pixels of the viewport's centre. See the bit budget in
/// docs/make/rasterizer.md.
constexpr int guard_pixels = 8000;
constexpr float min_w = 0x1p-30F;
constexpr float max_w = 0x1p30F;
constexpr float depth_scale = 0x1p30F;
/// Adding this to a float below 2^22 leaves the nearest integer in the low bits of the sum.
constexpr float snap_magic = 0x1.8p23F;
constexpr I32 snap_magic_bits = 0x4b400000;

/// Pixels [left, right) of rows [top, bottom).
struct Box {
    I32 left, top, right, bottom;
};

/// Clip space to subpixels. The offsets include snap_magic, and move pixel centres to whole
/// multiples of 256.
struct Viewport {
    float scale_x, scale_y, offset_x, offset_y;
    /// The guard band is |x| <= guard_x w. A power of two, so that the test is exact.
    float guard_x, guard_y;
    I32 tiles_across;
};

/// A Texture that is known to be valid, with its defaults filled in.
struct Sampler {
    const Color* texels; ///< null: there is none, and the other fields mean nothing
    const Color* mipmaps;
    I32 width, height;
    I32 pitch;      ///< texels from one row to the next
    I32 last_level; ///< 0 without mipmaps
    I32 mip_bias;   ///< in 256ths of a level
    Wrap wrap[2];
    Filter filter;
    Format format;
    /// Nearest, and a texel's column and row are each a mask or a clamp away from its coordinates.
    bool direct;
};

/// What the walk does with depth. `test` and `test_write` pass on "less". `any_write` also adds
/// depth_tie back to what it stores, and can pass everything. `general` is for the other tests.
enum class DepthUse : std::uint8_t { none, test, test_write, any_write, general };

// What shading has to do, as bits of Material::steps. With none of the
// last three, it leaves the colour for merge.hpp.
constexpr U32 step_levels = 1;  ///< a direct sampler's texels are in several mip levels
constexpr U32 step_convert = 2; ///< they are not Colors
constexpr U32 step_alpha = 4;   ///< alpha counts
constexpr U32 step_lightmap = 8;
constexpr U32 step_fog = 16;
constexpr U32 step_dither = 32;
constexpr U32 step_paint = 64;  ///< Blend::opaque, and nothing else is left to do
constexpr U32 step_blend = 128; ///< Blend::alpha, and nothing else is left to do
/// The alpha test and stipple, a test of depth for "less" and its write, and then Blend::opaque.
constexpr U32 step_cut_out = 256;

/// A State and a viewport, and what follows from them. Neighbouring draws share one if they can.
struct Material {
    Shading shading;
    Cull cull;
    DepthTest depth_test;
    DepthUse depth_use;
    Blend blend;
    std::uint8_t alpha_cutoff;
    std::uint8_t dither_top; ///< the highest level of dither, or 0 without it
    bool depth_write;
    bool color_write;
    bool stipple;
    bool scissored;
    bool fogged;
    bool multisampled;
    bool blends_alpha; ///< blends into a target that has alpha
    bool has_varyings; ///< each Shape is followed by its Varyings
    bool cutout;       ///< shading can drop pixels
    bool occludes;     ///< hides what was drawn under it
    bool interpolated; ///< some value changes across a shape
    bool flat_fill;    ///< one colour a shape, which the walk paints with no shading at all
    bool joins_boxes;  ///< two halves of a rectangle may be drawn as one shape
    bool blits;        ///< and such a shape is then drawn by blit.hpp
    U32 steps;
    I32 dither_scale; ///< from a level of dither to 256ths of a byte
    Color fog_color;
    I32 depth_bias;
    Box scissor; ///< within the target and the viewport
    Viewport viewport;
    Sampler texture;
    Sampler lightmap;
};

/// A Draw that is known to be well formed, apart from the values of its indices.
struct Source {
    const Vertex* vertices;
    const VertexBuffer* buffer;     ///< if not null, in place of `vertices`
    const U32* indices;             ///< or null
    const std::uint16_t* indices16; ///< or null
    std::size_t vertex_count;
    std::size_t primitives;
    std::size_t draw; ///< its place in the caller's list
    float transform[4][4];
    float fog[4];
    Color color;
    Primitive primitive;
    I32 half_size; ///< subpixels
    std::size_t material;
};

/// A snapped corner: subpixels, depth in [0, 1].
struct Corner {
    I32 x, y;
    float z;
    Color color;
};

/// A triangle that survived the front end, in one cache line. Each group of four words is one
/// row of a SIMD transpose.
struct alignas(64) Shape {
    Corner corner[3];
    float inverse_w[4];
};

/// Texture coordinates and fog, for the materials that need them. Takes the slot after its Shape.
struct alignas(64) Varyings {
    float corner[3][4];  ///< u, v, fog, and the lightmap's u
    float lightmap_v[4]; ///< by corner
};

// A reference to a shape: its slot in the chunk, whether it stands for its whole bounding box,
// and its material counted from the chunk's first.
constexpr int ref_slot_bits = 17;
constexpr U32 ref_slot_mask = (1U << ref_slot_bits) - 1;
constexpr U32 ref_is_box = 1U << ref_slot_bits;
constexpr int ref_material_shift = ref_slot_bits + 1;

/// Triangles that are culled together: a bit each in a 32-bit mask.
constexpr U32 round_size = 32;
constexpr U32 round_corners = 3 * round_size;

/// The most primitives in a chunk: with every one clipped, its slots still fit a reference.
constexpr std::size_t max_chunk_primitives = 4096;

// The tiles that a shape's bounding box touches: the number of the first, how many more columns
// and how many more rows.
constexpr U32 span_first_mask = 0xffff;
constexpr int span_columns_shift = 16;
constexpr int span_rows_shift = 24;
constexpr U32 span_count_mask = 0x7f;
/// A right triangle with level and upright sides, which may be half of a rectangle.
constexpr U32 span_half_box = 1U << 31;

// Shapes are stored on slabs, each the size of a page of memory and filled from one row of
// tiles. Were they stored in drawing order, a tile of a scattered scene would need a page for each
// shape, and wait for address translation more than for anything else.
constexpr U32 slab_slots = 64;
constexpr U32 open_slabs = 16;

/// Where the front end writes: shapes, and in drawing order a reference and a span for each. There
/// is room for the rest of the chunk, unclipped, and for one more group of lanes.
struct ShapeList {
    Shape* shapes;
    U32* refs;
    U32* spans;
    U32 count;
    U32 slots;            ///< on all slabs, full or open
    U32 next[open_slabs]; ///< by row of tiles: a free slot, with another after it
};

/// One corner of a Varyings.
struct CornerVaryings {
    float values[4];
};

/// Transformed vertices, each in the pieces that a Shape and its Varyings are made of.
struct ScreenVertices {
    Corner* corners;
    float* inverse_w;
    CornerVaryings* varyings;
    float* lightmap_v;
};

struct IndexRange {
    U32 least, greatest;
};

class Chunk;

/// Some consecutive primitives of one source, on their way into a chunk.
struct Slice {
    const Source* source;
    const Material* material;
    std::size_t first;
    U32 count;
    U32 material_ref; ///< shifted into place
    ShapeList* list;
    Chunk* chunk;
    const U32* indices; ///< those of these primitives, in 32 bits; or null
    /// If `transformed`, it holds all the vertices that the indices name, from first_vertex on. If
    /// not, it is room for the corners of a few triangles at a time.
    ScreenVertices screen;
    bool transformed;
    U32 first_vertex;
};

/// Clips triangle `index` of the slice and appends the pieces. It may move the list's arrays.
void clip_triangle(const Slice& slice, U32 index);

/// Words in a page of a bin: references, and last the place where the next page starts.
constexpr U32 page_size = 64;

/// A chunk's shapes by tile. The bin of tile t starts at pages[t * page_size] and stops before
/// pages[ends[t]].
struct Bins {
    const Shape* shapes;
    const Material* materials;
    const U32* pages;
    const U32* ends;
};

/// All that is needed to draw any tile.
struct Scene {
    Target target; ///< with its stride filled in
    bool clear;
    Color clear_color;
    Depth* depth; ///< or null
    bool clear_depth;
    Depth clear_depth_value;
    int samples;
    I32 tiles_across;
    const Bins* bins;
    std::size_t bin_count;
};

/// Shapes of one material that are set up together: one bit each in a 32-bit mask.
constexpr int batch_size = 32;
/// Planes 0 to 2 of a shape are its edges, negative inside.
constexpr int depth_plane = 3;

/// A shape is walked in strips, which are one block wide or two.
constexpr int max_strips = blocks_across;

/// Shapes set up for one tile. At pixel (x, y) of the tile, a plane's value is
/// start + x step_x + y step_y.
struct alignas(64) Batch {
    I32 start[4][batch_size];
    I32 step_x[4][batch_size];
    I32 step_y[4][batch_size];
    I32 color[batch_size];

    /// Where a strip's first block is stored in the tile, and the block below its last.
    I32 strip_start[max_strips][batch_size];
    I32 strip_end[max_strips][batch_size];
    I32 left[batch_size], top[batch_size], right[batch_size], bottom[batch_size];
    I32 near_z[batch_size], far_z[batch_size];
    /// A bit for each strip that is to be walked. Eight are read at a time.
    I32 strips[batch_size + 8];
    /// Whether any shape reaches well beyond the tile.
    bool has_large;
};

// A pixel of a tile holds a colour, with full alpha, or a tag: the slot of a shape that has
// won the pixel and is not shaded yet. A fragment is a tag, a block, and a bit for each pixel of
// the block that the shape has. Colours are negative and tags are not, so a pixel with less than
// full alpha holds translucent_mark, and its colour is in Layer::translucent.
constexpr I32 translucent_mark = INT32_MIN;
constexpr int fragment_block_shift = 8;
constexpr int tag_shift = 17;
constexpr U32 fragment_mask = 0xff;
constexpr U32 max_slots = 2048;
constexpr U32 max_runs = 128;

/// The shapes whose tags may be in the tile. A run is some neighbouring slots of one material.
struct Deferred {
    U32 slot_count, run_count;
    /// The least and the greatest of these bound the rows that may hold tags.
    I32 top[max_lanes], bottom[max_lanes];
    const Material* materials[max_runs];
    U32 run_starts[max_runs + 1];
    std::uint8_t run_of[max_slots];
    std::uint8_t visible[max_slots];
    const Shape* shapes[max_slots];
    /// The visible slots of the run that is being shaded.
    U32 slots[max_slots + max_lanes];
};

/// A span is so many whole blocks side by side, which one shape has won. It starts at a multiple of
/// its length.
constexpr int span_blocks = 4;

/// What shading needs of a shape: four planes of floats. At pixel (x, y) of the tile each is
/// (y per_y + start) + x per_x. The first is 1/w at some scale, and a value is its plane over that.
struct alignas(64) Planes {
    I32 start[4], per_y[4], per_x[4];
    /// With colour planes, the red and blue and then the alpha and green of corner 0, in the form
    /// that its Tint wants. With texture planes, the three terms of the plane of alpha.
    I32 more[4];
};
constexpr int inverse_w_plane = 0;
/// Where a shape's corners have one w, that plane is 1 everywhere and needs no division. Its per_x
/// is then minus zero, which it is for no other.
constexpr I32 affine_mark = INT32_MIN;
// Tile::color_planes has how far each channel is from corner 0's.
constexpr int red_plane = 1;
constexpr int green_plane = 2;
constexpr int blue_plane = 3;
// Tile::texture_planes has these, and Tile::lightmap_planes the first two.
constexpr int u_plane = 1;
constexpr int v_plane = 2;
constexpr int fog_plane = 3;

/// Blocks that go through the shading stages together.
constexpr int group_size = 64;

constexpr int group_pixels = group_size * block_pixels;

/// A group between shading stages: mostly eight values a block.
struct alignas(64) Group {
    float w[group_pixels];
    I32 texel[group_pixels];        ///< a direct sampler's index, or a colour
    const Color* level[group_size]; ///< what such an index counts from, with mipmaps
    I32 lod[group_size];            ///< the mip level; for trilinear, in 256ths
    I32 fog[group_pixels];          ///< in 256ths
    I32 color[group_pixels];        ///< for merge.hpp
    I32 light[group_pixels];        ///< the lightmap's colour
    // The rest is for samplers that are not direct.
    float coordinate[2][group_pixels]; ///< u and v, wrapped into [0, 1]
    I32 tap[4][group_pixels];          ///< indices of texels
    I32 fraction[2][group_pixels];     ///< between the taps, in 256ths
    I32 coarser[group_pixels];         ///< the colour in trilinear's second level
    bool at_edge[group_size];          ///< the taps are not all neighbours in memory
};

/// Room for a whole batch of shapes that each cover the tile.
constexpr int max_fragments = batch_size * tile_blocks;

/// One sample of every pixel of a tile, stored block by block, and all that set-up and the walk
/// need to draw into it.
struct alignas(64) Layer {
    I32 color[tile_pixels];
    Batch batch;
    I32 depth[tile_pixels];
    /// No stored depth is less than the least of these.
    alignas(64) I32 nearest[max_lanes];
    /// No stored depth is greater.
    I32 farthest;
    /// The pixels in the bounding boxes of the large shapes so far, up to a limit.
    I32 area_walked;
    /// False: `depth` is yet to be filled with clear_depth.
    bool depth_ready;
    Depth clear_depth;
    /// One of sample_offsets. With one sample it is not read.
    const I32* offset;
    /// The next batch, which the walk has brought into the cache a few shapes at a time.
    const Shape* const* upcoming;
    Box box; ///< its place on the target
    U32 fragment_count;
    U32 fragments[max_fragments + 1];
    alignas(64) I32 translucent[tile_pixels];
};

/// One thread's working memory. A frame touches only the parts for the features that it uses.
struct alignas(64) Tile {
    Layer layers[max_samples];
    const Scene* scene;
    int samples;
    /// False: the layers are yet to be cleared, or read from the target.
    bool color_ready;
    /// The rows of the target that are still to be brought into the cache for the write-out.
    std::uintptr_t next_row;
    int rows_to_prefetch;
    std::uint64_t blocks_shaded;
    Group group;
    Deferred deferred;
    Planes color_planes[max_slots];
    Planes texture_planes[max_slots];
    Planes lightmap_planes[max_slots];
    /// The layers' fragments, each with the pixels that have any sample.
    U32 merged[max_fragments];
    /// By the slot and block of a merged fragment: a byte of pixels for each sample.
    U32 coverage[max_fragments];
};

/// One back end.
struct Kernel {
    IndexRange (*index_range)(const U32* indices, std::size_t count);
    void (*transform_vertices)(const Slice& slice, std::size_t base, const U32* indices, U32 count,
                               const ScreenVertices& to);
    void (*project_triangles)(const Slice& slice);
    void (*draw_tile)(const Scene& scene, int index, Tile& tile);
};

extern const Kernel scalar_kernel;
extern const Kernel simd128_kernel;
extern const Kernel avx2_kernel;

} // namespace halfspace::raster::detail
