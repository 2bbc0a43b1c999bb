// The front end's driver. A frame's primitives are cut into chunks, and one job takes a Chunk from
// vertices to bins: the kernel projects its triangles, clip.cpp takes the rare cases, and the
// Binner lists each shape under the tiles that it touches.
#pragma once

#include "plan.hpp"

namespace halfspace::raster::detail {

/// The most corners that a clipped triangle can have. Eight planes make eleven; the rest is for
/// rounding, which can leave a polygon slightly concave.
constexpr std::size_t max_polygon = 16;

/// One job's transformed vertices. It keeps a whole mesh from one chunk to the next, if that mesh's
/// triangles take their corners from all over it.
class VertexCache {
public:
    /// Empties it for a frame that `jobs` share. False: out of memory.
    [[nodiscard]] bool prepare(const Plan& plan, std::size_t jobs);

    /// Gives a slice its `screen`, with the vertices in `range` transformed if that saves work.
    void serve(const Kernel& kernel, IndexRange range, Slice& slice);

private:
    Buffer<Corner> corners_;
    Buffer<float> inverse_w_;
    Buffer<CornerVaryings> varyings_;
    Buffer<float> lightmap_v_;
    const Source* whole_ = nullptr; ///< the source that it holds all of
    std::size_t jobs_ = 1;
};

/// What the front end does not need after binning. Each job has its own and uses it for one chunk
/// after another, so it stays in the cache.
struct Scratch {
    Buffer<U32> refs;
    Buffer<U32> spans;
    Buffer<U32> indices; ///< 16-bit ones, widened
    VertexCache vertices;
    /// Different threads write to neighbours, so they must not share a cache line.
    std::byte gap[64]{};
};

/// Deals a chunk's shapes out to the tiles that they may touch, keeping their order.
class Binner {
public:
    /// Fills `bins`, which is good until the next call. False: out of memory.
    [[nodiscard]] bool sort(const Plan& plan, const ShapeList& list, const Material* materials,
                            Bins& bins);

private:
    /// Links a new page to the full one that ends at `end`, and returns where it starts.
    U32 next_page(U32 end);

    Buffer<U32> pages_;
    Buffer<U32> ends_;
    std::size_t used_ = 0;
    bool failed_ = false;
};

/// Some consecutive primitives of a frame, which one job takes through the front end and bins.
/// Tiles read the chunks in order, so the picture is the same however the frame is cut up.
class Chunk {
public:
    /// A place in a plan's primitives.
    struct Cursor {
        std::size_t source = 0;
        std::size_t primitive = 0;
    };

    /// Takes `count` primitives from `cursor`, and moves it past them.
    void assign(const Plan& plan, Cursor& cursor, std::size_t count);

    /// Runs the front end. Afterwards `result` is set and, if that is ok, `bins` is.
    void build(const Plan& plan, const Kernel& kernel, Scratch& scratch, Bins& bins);

    /// Makes room for the pieces of a clipped triangle. False: out of memory.
    [[nodiscard]] bool make_room_to_clip();

    Result result;

private:
    [[nodiscard]] bool make_room();
    void project(const Plan& plan, const Kernel& kernel);

    Cursor first_;
    std::size_t count_ = 0;
    ShapeList list_{};
    Buffer<Shape> shapes_;
    Scratch* scratch_ = nullptr;
    Binner binner_;
    /// Different threads write to neighbouring chunks, so they must not share a cache line.
    [[maybe_unused]] std::byte gap_[64]{};
};

/// Appends lines or points, each as two triangles.
void project_lines_and_points(const Slice& slice);

} // namespace halfspace::raster::detail
