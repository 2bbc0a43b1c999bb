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
constexpr int max_lanes = 8;

/// Snapped vertices are within this many pixels of the target's centre. See the bit budget in
/// docs/rasterizer.md.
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

/// A State, and what follows from it. Neighbouring draws with equal states share one.
struct Material {
    State state;
    Box scissor; ///< within the target
    I32 depth_bias;
    int texture_shift; ///< log2 of the texture's width
    bool scissored;
    bool fogged;
    bool has_extras;   ///< each Shape is followed by its Extras
    bool cutout;       ///< shading can drop pixels
    bool occludes;     ///< hides what was drawn under it
    bool interpolated; ///< some value changes across a shape
    bool plain;        ///< one colour a shape, and no shading at all
};

/// A Draw that is known to be well formed, apart from the values of its indices.
struct Source {
    const Vertex* vertices;
    const U32* indices; ///< or null
    std::size_t vertex_count;
    std::size_t primitives;
    std::size_t draw; ///< its place in the caller's list
    float transform[4][4];
    float fog[4];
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
struct alignas(64) Extras {
    float corner[3][4]; ///< u, v, fog, unused
};

// A reference to a shape: its slot in the chunk, whether it stands for its whole bounding box,
// and its material counted from the chunk's first.
constexpr int ref_slot_bits = 17;
constexpr U32 ref_slot_mask = (1U << ref_slot_bits) - 1;
constexpr U32 ref_is_box = 1U << ref_slot_bits;
constexpr int ref_material_shift = ref_slot_bits + 1;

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

// Shapes are stored on shelves, each the size of a page of memory and filled from one row of
// tiles. Were they stored in drawing order, a tile of a scattered scene would need a page for each
// shape, and wait for address translation more than for anything else.
constexpr U32 shelf_slots = 64;
constexpr U32 open_shelves = 16;

/// Where the front end writes: shapes, and in drawing order a reference and a span for each. There
/// is room for the rest of the chunk, unclipped, and for one more group of lanes.
struct ShapeList {
    Shape* shapes;
    U32* refs;
    U32* spans;
    U32 count;
    U32 slots;              ///< on all shelves, full or open
    U32 next[open_shelves]; ///< by row of tiles: a free slot, with another after it
};

class Chunk;

/// Some consecutive primitives of one source, on their way into a chunk.
struct Slice {
    const Source* source;
    const Material* material;
    const Viewport* viewport;
    std::size_t first;
    U32 count;
    U32 material_ref; ///< shifted into place
    ShapeList* list;
    Chunk* chunk;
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
    I32 tiles_across;
    const Bins* bins;
    std::size_t bin_count;
};

/// Shapes of one material that are set up together: one bit each in a 32-bit mask.
constexpr int batch_size = 32;
/// Planes 0 to 2 of a shape are its edges, negative inside.
constexpr int depth_plane = 3;

/// A shape is walked in strips of this many pixels across.
constexpr int strip_width = 2 * block_width;
constexpr int max_strips = tile_size / strip_width;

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
};

// A pixel of a tile holds a colour, with full alpha, or a tag: the slot of a shape that has
// won the pixel and is not shaded yet. A fragment is a tag, a block, and a bit for each pixel of
// the block that the shape has.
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
    std::uint8_t in_view[max_slots];
    const Shape* shapes[max_slots];
};

/// What shading needs of a shape. Each value is a sum of three terms: a corner's weight is
/// [0] + x [1] + y [2] at pixel (x, y) of the tile, and an attribute is [0] + b1 [1] + b2 [2],
/// where b1 and b2 are the shares of corners 1 and 2 in the sum of the weights.
struct alignas(64) Planes {
    I32 words[16];
};
// Where each value's terms start, in Tile::planes and then in Tile::extra_planes.
constexpr int weight_terms = 0;
constexpr int red_blue_terms = 9;
constexpr int alpha_green_terms = 12;
constexpr int u_terms = 0;
constexpr int v_terms = 3;
constexpr int fog_terms = 8;

/// Fragments that go through the shading stages together.
constexpr int group_size = 64;

/// A group between shading stages: eight values a fragment.
struct alignas(64) Group {
    float share[group_size][2][block_pixels]; ///< b1 and b2
    I32 texel[group_size * block_pixels];
    I32 color[group_size * block_pixels];
};

/// One thread's working memory. Pixels are stored block by block.
struct alignas(64) Tile {
    I32 color[tile_blocks * block_pixels];
    Batch batch;
    I32 depth[tile_blocks * block_pixels];
    Group group;
    /// No stored depth is less than the least of these.
    alignas(64) I32 nearest[max_lanes];
    /// No stored depth is greater.
    I32 farthest;
    bool depth_cleared;
    /// The next batch, which the walk has brought into the cache a few shapes at a time.
    const Shape* const* upcoming;
    Box box; ///< its place on the target
    std::uint64_t blocks_shaded;
    Deferred deferred;
    U32 fragment_count;
    /// Room for a whole batch of shapes that each cover the tile.
    U32 fragments[batch_size * tile_blocks + 1];
    Planes planes[max_slots];
    Planes extra_planes[max_slots];
};

/// One back end.
struct Kernel {
    bool (*indices_in_range)(const U32* indices, std::size_t count, std::size_t vertex_count);
    void (*project_triangles)(const Slice& slice);
    void (*draw_tile)(const Scene& scene, int index, Tile& tile);
};

extern const Kernel scalar_kernel;
extern const Kernel simd128_kernel;
extern const Kernel avx2_kernel;

} // namespace halfspace::raster::detail
