#include "chunk.hpp"

namespace halfspace::raster::detail {
namespace {

static_assert(max_chunk_primitives * (max_polygon - 2) * 2 <= ref_slot_mask);
static_assert(max_chunk_primitives <= 1U << (32 - ref_material_shift));
static_assert(max_size / tile_size <= 128, "a tile number and a flag share a byte of Note::tiles");

/// Whether two right triangles with level and upright sides are the halves of one rectangle, with
/// one colour and depth.
bool make_one_box(const Shape& a, const Shape& b) {
    const auto complement = [&](I32 Corner::* axis) {
        const auto [low, high] =
            std::minmax({a.corner[0].*axis, a.corner[1].*axis, a.corner[2].*axis});
        int at_low = 0;
        int at_high = 0;
        for (int k = 0; k < 3; ++k) {
            at_low += (a.corner[k].*axis == low) + (b.corner[k].*axis == low);
            at_high += (a.corner[k].*axis == high) + (b.corner[k].*axis == high);
        }
        return at_low == 3 && at_high == 3;
    };
    const auto level = [z = a.corner[0].z](const Shape& shape) {
        return shape.corner[0].z == z && shape.corner[1].z == z && shape.corner[2].z == z;
    };
    return a.corner[0].color == b.corner[0].color && level(a) && level(b) &&
           complement(&Corner::x) && complement(&Corner::y);
}

/// Calls visit(tile, ref) for each tile that each note's bounding box touches.
template <class Visit>
void for_each_tile(const ShapeList& list, U32 tiles_across, Visit visit) {
    for (const Note note : std::span(list.notes, list.count)) {
        const U32 left = note.tiles & 0xff;
        const U32 top = note.tiles >> 8 & 0xff;
        if ((note.tiles & 0x7fff) == (note.tiles >> 16 & 0x7fff)) {
            visit(top * tiles_across + left, note.ref);
            continue;
        }
        for (U32 y = top; y <= (note.tiles >> 24 & 0x7f); ++y) {
            for (U32 x = left; x <= (note.tiles >> 16 & 0xff); ++x) {
                visit(y * tiles_across + x, note.ref);
            }
        }
    }
}

} // namespace

void Chunk::assign(const Plan& plan, Cursor& cursor, std::size_t count) {
    first_ = cursor;
    count_ = count;
    while (count != 0) {
        const std::size_t all = plan.sources[cursor.source].primitives;
        const std::size_t taken = std::min(count, all - cursor.primitive);
        count -= taken;
        cursor.primitive += taken;
        if (cursor.primitive == all) {
            cursor = {cursor.source + 1, 0};
        }
    }
}

void Chunk::build(const Plan& plan, const Kernel& kernel, Bins& bins) {
    result = {};
    list_ = {};
    if (!make_room()) {
        return;
    }
    project(plan, kernel);
    if (!result) {
        return;
    }
    result.stats.binned = list_.count;
    const Material* materials = &plan.materials[plan.sources[first_.source].material];
    join_boxes(materials);
    if (!sort_by_tile(plan)) {
        result.status = Status::out_of_memory;
        return;
    }
    bins = {shapes_.data(), materials, refs_.data(), starts_.data()};
}

bool Chunk::make_room_to_clip() {
    ++result.stats.clipped;
    return make_room();
}

bool Chunk::make_room() {
    // Enough for a whole chunk of lines, each two shapes with extras, and one clipped triangle.
    constexpr std::size_t shapes = 2 * max_chunk_primitives + max_polygon;
    const std::size_t spare = list_.count == 0 ? shapes : 2 * count_ + max_polygon;
    const bool ok = shapes_.reserve(list_.slots + 2 * spare, list_.slots) &&
                    notes_.reserve(list_.count + spare, list_.count);
    list_.shapes = shapes_.data();
    list_.notes = notes_.data();
    if (!ok) {
        result.status = Status::out_of_memory;
    }
    return ok;
}

void Chunk::project(const Plan& plan, const Kernel& kernel) {
    const std::size_t first_material = plan.sources[first_.source].material;
    Cursor cursor = first_;
    for (std::size_t left = count_; left != 0 && result; cursor = {cursor.source + 1, 0}) {
        const Source& source = plan.sources[cursor.source];
        const std::size_t count = std::min(left, source.primitives - cursor.primitive);
        left -= count;
        const std::size_t corners = corners_of(source.primitive);
        if (source.indices != nullptr &&
            !kernel.indices_in_range(source.indices + cursor.primitive * corners, count * corners,
                                     source.vertex_count)) {
            result = {.status = Status::bad_index, .draw = source.draw};
            return;
        }
        const Slice slice{
            .source = &source,
            .material = &plan.materials[source.material],
            .viewport = &plan.viewport,
            .first = cursor.primitive,
            .count = static_cast<U32>(count),
            .material_ref = static_cast<U32>(source.material - first_material)
                            << ref_material_shift,
            .list = &list_,
            .chunk = this,
        };
        if (source.primitive == Primitive::triangles) {
            kernel.project_triangles(slice);
        } else {
            project_lines_and_points(slice);
        }
    }
}

// Sprites, text and panels arrive as pairs of triangles. As one box they cover the same pixels, in
// half the blocks and with no edges to step.
void Chunk::join_boxes(const Material* materials) {
    Note* const notes = list_.notes;
    const U32 count = list_.count;
    U32 kept = 0;
    for (U32 i = 0; i < count; ++i) {
        Note note = notes[i];
        if ((note.tiles & note_half_box) != 0 && i + 1 < count &&
            notes[i + 1].tiles == note.tiles) {
            const U32 next = notes[i + 1].ref;
            const Material& material = materials[note.ref >> ref_material_shift];
            if ((next ^ note.ref) <= ref_slot_mask && material.state.shading == Shading::flat &&
                !material.has_extras &&
                make_one_box(shapes_[note.ref & ref_slot_mask], shapes_[next & ref_slot_mask])) {
                note.ref |= ref_is_box;
                ++i;
            }
        }
        notes[kept++] = note;
    }
    list_.count = kept;
}

// A counting sort, which keeps the drawing order within each tile.
bool Chunk::sort_by_tile(const Plan& plan) {
    const auto tiles = static_cast<std::size_t>(plan.tile_count);
    const auto tiles_across = static_cast<U32>(plan.tiles_across);
    if (!starts_.reserve(tiles + 2)) {
        return false;
    }
    U32* const starts = starts_.data();
    std::fill_n(starts, tiles + 2, 0);
    for_each_tile(list_, tiles_across, [&](U32 tile, U32 /*ref*/) { ++starts[tile + 2]; });
    for (std::size_t tile = 2; tile < tiles + 2; ++tile) {
        starts[tile] += starts[tile - 1];
    }
    if (!refs_.reserve(std::max<std::size_t>(starts[tiles + 1], 8 * max_chunk_primitives))) {
        return false;
    }
    U32* const refs = refs_.data();
    for_each_tile(list_, tiles_across, [&](U32 tile, U32 ref) { refs[starts[tile + 1]++] = ref; });
    return true;
}

} // namespace halfspace::raster::detail
