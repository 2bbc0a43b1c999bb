#include "chunk.hpp"

namespace halfspace::raster::detail {

namespace {

/// The most slots that shelves can need for so many shapes with extras.
constexpr std::size_t slots_for(std::size_t shapes) {
    return (2 * shapes / (shelf_slots - 2) + open_shelves + 1) * shelf_slots;
}

} // namespace

static_assert(slots_for(max_chunk_primitives * (max_polygon - 2)) <= ref_slot_mask);
static_assert(max_chunk_primitives <= 1U << (32 - ref_material_shift));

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

void Chunk::build(const Plan& plan, const Kernel& kernel, Notes& notes, Bins& bins) {
    notes_ = &notes;
    result = {};
    list_ = {};
    if (!make_room()) {
        return;
    }
    for (U32& next : list_.next) {
        next = list_.slots;
        list_.slots += shelf_slots;
    }
    project(plan, kernel);
    if (!result) {
        return;
    }
    result.stats.binned = list_.count;
    const Material* materials = &plan.materials[plan.sources[first_.source].material];
    if (!binner_.sort(plan, list_, materials, bins)) {
        result.status = Status::out_of_memory;
    }
}

bool Chunk::make_room_to_clip() {
    ++result.stats.clipped;
    return make_room();
}

bool Chunk::make_room() {
    // Enough for a whole chunk of lines, each two shapes with extras, and one clipped triangle.
    constexpr std::size_t shapes = 2 * max_chunk_primitives + max_polygon;
    const std::size_t spare = list_.count == 0 ? shapes : 2 * count_ + max_polygon;
    const bool ok = shapes_.reserve(list_.slots + slots_for(spare), list_.slots) &&
                    notes_->refs.reserve(list_.count + spare, list_.count) &&
                    notes_->spans.reserve(list_.count + spare, list_.count);
    list_.shapes = shapes_.data();
    list_.refs = notes_->refs.data();
    list_.spans = notes_->spans.data();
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

} // namespace halfspace::raster::detail
