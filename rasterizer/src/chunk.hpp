#pragma once

#include "binner.hpp"
#include "plan.hpp"

namespace halfspace::raster::detail {

/// The most corners that a clipped triangle can have. Eight planes make eleven; the rest is for
/// rounding, which can leave a polygon slightly concave.
constexpr std::size_t max_polygon = 16;

/// The arrays of a ShapeList that are not needed after binning. Each job has its own and uses
/// them for one chunk after another, so they stay in the cache.
struct Notes {
    Buffer<U32> refs;
    Buffer<U32> spans;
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
    void build(const Plan& plan, const Kernel& kernel, Notes& notes, Bins& bins);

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
    Notes* notes_ = nullptr;
    Binner binner_;
    /// Different threads write to neighbouring chunks, so they must not share a cache line.
    [[maybe_unused]] std::byte gap_[64]{};
};

/// Appends lines or points, each as two triangles.
void project_lines_and_points(const Slice& slice);

} // namespace halfspace::raster::detail
