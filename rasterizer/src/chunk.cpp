#include "chunk.hpp"

namespace halfspace::raster::detail {

namespace {

/// The most slots that slabs can need for so many shapes with varyings.
constexpr std::size_t slots_for(std::size_t shapes) {
    return (2 * shapes / (slab_slots - 2) + open_slabs + 1) * slab_slots;
}

static_assert(max_size / tile_size <= span_count_mask + 1);

/// Whether two right triangles with level and upright sides are the halves of one rectangle, with
/// one colour and depth. With a texture, u must go by x alone and v by y.
bool make_one_box(const Shape& a, const Shape& b, const Material& material) {
    // Along an axis, two of a triangle's corners share one end and the third has the other. Here
    // the exclusive or of all three gives the third's value, and a majority of bits the shared one.
    const auto opposed = [&](auto value) {
        const auto single = [&](const Shape& s) { return value(s, 0) ^ value(s, 1) ^ value(s, 2); };
        const auto shared = [&](const Shape& s) {
            return value(s, 0) ^ ((value(s, 0) ^ value(s, 1)) & (value(s, 0) ^ value(s, 2)));
        };
        return single(a) == shared(b) && single(b) == shared(a);
    };
    const auto same = [&](auto value) {
        const auto first = value(a, 0);
        return value(a, 1) == first && value(a, 2) == first && value(b, 0) == first &&
               value(b, 1) == first && value(b, 2) == first;
    };
    if (a.corner[0].color != b.corner[0].color ||
        !opposed([](const Shape& s, int k) { return s.corner[k].x; }) ||
        !opposed([](const Shape& s, int k) { return s.corner[k].y; }) ||
        !same([](const Shape& s, int k) { return __builtin_bit_cast(U32, s.corner[k].z); }) ||
        (material.shading == Shading::smooth &&
         !same([](const Shape& s, int k) { return s.corner[k].color; }))) {
        return false;
    }
    if (!material.has_varyings) {
        return true;
    }
    const auto goes_by = [&](I32 Corner::* axis, int coordinate) {
        const auto t = [coordinate](const Shape& s, int k) {
            return reinterpret_cast<const Varyings*>(&s + 1)->corner[k][coordinate];
        };
        const int far = a.corner[1].*axis != a.corner[0].*axis ? 1 : 2;
        bool holds = true;
        for (const Shape* s : {&a, &b}) {
            for (int k = 0; k < 3; ++k) {
                holds &= t(*s, k) == t(a, s->corner[k].*axis == a.corner[0].*axis ? 0 : far);
            }
        }
        return holds;
    };
    return same([](const Shape& s, int k) { return s.inverse_w[k]; }) && goes_by(&Corner::x, 0) &&
           goes_by(&Corner::y, 1);
}

/// Sprites, text and panels arrive as pairs of triangles. As one box they cover the same pixels,
/// in half the blocks and with no edges to step.
bool joins_next(const ShapeList& list, const Material* materials, U32 i) {
    if (i + 1 == list.count || list.spans[i + 1] != list.spans[i]) {
        return false;
    }
    const U32 ref = list.refs[i];
    const U32 next = list.refs[i + 1];
    const Material& material = materials[ref >> ref_material_shift];
    return (ref ^ next) <= ref_slot_mask && material.joins_boxes &&
           make_one_box(list.shapes[ref & ref_slot_mask], list.shapes[next & ref_slot_mask],
                        material);
}

/// The indices of `count` corners from `first` in 32 bits, or null if the source has none.
const U32* wide_indices(const Source& source, std::size_t first, std::size_t count, U32* spare) {
    if (source.indices16 != nullptr) {
        std::copy_n(source.indices16 + first, count, spare);
        return spare;
    }
    return source.indices != nullptr ? source.indices + first : nullptr;
}

} // namespace

static_assert(slots_for(max_chunk_primitives * (max_polygon - 2)) <= ref_slot_mask);
static_assert(max_chunk_primitives <= 1U << (32 - ref_material_shift));

bool VertexCache::prepare(const Plan& plan, std::size_t jobs) {
    whole_ = nullptr;
    jobs_ = jobs;
    const std::size_t room =
        std::max(plan.most_shared_vertices, 3 * max_chunk_primitives) + max_lanes;
    if (!corners_.reserve(room) || !inverse_w_.reserve(room) || !varyings_.reserve(room) ||
        !lightmap_v_.reserve(room)) {
        return false;
    }
    // Spare lanes read these, and what they find is not used.
    std::fill_n(corners_.data(), round_corners, Corner{});
    return true;
}

void VertexCache::serve(const Kernel& kernel, IndexRange range, Slice& slice) {
    const Source& source = *slice.source;
    slice.screen = {corners_.data(), inverse_w_.data(), varyings_.data(), lightmap_v_.data()};
    slice.transformed = whole_ == &source;
    if (slice.transformed) {
        return;
    }
    whole_ = nullptr;
    if (slice.indices == nullptr) {
        return;
    }
    std::size_t count = std::size_t{range.greatest} - range.least + 1;
    if (count < 3 * slice.count) {
        slice.first_vertex = range.least;
    } else if (source.vertex_count <= max_shared_vertices &&
               source.vertex_count * jobs_ < 3 * (source.primitives - slice.first)) {
        // Each job will do the same, and still has fewer vertices to transform than corners.
        count = source.vertex_count;
        whole_ = &source;
    } else {
        return;
    }
    kernel.transform_vertices(slice, slice.first_vertex, nullptr, static_cast<U32>(count),
                              slice.screen);
    slice.transformed = true;
}

bool Binner::sort(const Plan& plan, const ShapeList& list, const Material* materials, Bins& bins) {
    used_ = std::size_t{plan.tile_count} * page_size;
    failed_ = false;
    if (!ends_.reserve(plan.tile_count) || !pages_.reserve(used_ + 8 * max_chunk_primitives)) {
        return false;
    }
    U32* const ends = ends_.data();
    for (U32 tile = 0; tile < plan.tile_count; ++tile) {
        ends[tile] = tile * page_size;
    }

    const auto across = static_cast<U32>(plan.tiles_across);
    const ShapeList shapes = list;
    U32* pages = pages_.data();
    for (U32 i = 0; i < shapes.count; ++i) {
        const U32 span = shapes.spans[i];
        U32 ref = shapes.refs[i];
        const auto add = [&](U32 tile) {
            U32 end = ends[tile];
            if ((end + 1) % page_size == 0) [[unlikely]] {
                end = next_page(end);
                pages = pages_.data();
            }
            // Far more bins are being written than a CPU can follow by itself.
            __builtin_prefetch(pages + end + 16);
            pages[end] = ref;
            ends[tile] = end + 1;
        };
        if (span <= span_first_mask) {
            add(span);
            continue;
        }
        if ((span & span_half_box) != 0 && joins_next(list, materials, i)) {
            ref |= ref_is_box;
            ++i;
        }
        const U32 first = span & span_first_mask;
        const U32 columns = span >> span_columns_shift & span_count_mask;
        const U32 rows = span >> span_rows_shift & span_count_mask;
        if (columns + rows == 1) {
            // Common enough to spare it the mispredicted ends of two loops.
            add(first);
            add(first + columns + rows * across);
            continue;
        }
        for (U32 row = 0; row <= rows; ++row) {
            for (U32 column = 0; column <= columns; ++column) {
                add(first + row * across + column);
            }
        }
    }
    bins = {list.shapes, materials, pages, ends};
    return !failed_;
}

U32 Binner::next_page(U32 end) {
    if (failed_ || !pages_.reserve(used_ + 2 * page_size, used_)) {
        // The frame will be refused, so it does no harm to write over the full page.
        failed_ = true;
        return end + 1 - page_size;
    }
    const auto start = static_cast<U32>(used_);
    used_ += page_size;
    pages_[end] = start;
    return start;
}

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

void Chunk::build(const Plan& plan, const Kernel& kernel, Scratch& scratch, Bins& bins) {
    scratch_ = &scratch;
    result = {};
    list_ = {};
    if (!make_room()) {
        return;
    }
    for (U32& next : list_.next) {
        next = list_.slots;
        list_.slots += slab_slots;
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
    // Enough for a whole chunk of lines, each two shapes with varyings, and one clipped triangle.
    constexpr std::size_t shapes = 2 * max_chunk_primitives + max_polygon;
    const std::size_t spare = list_.count == 0 ? shapes : 2 * count_ + max_polygon;
    const bool ok = shapes_.reserve(list_.slots + slots_for(spare), list_.slots) &&
                    scratch_->indices.reserve(3 * max_chunk_primitives) &&
                    scratch_->refs.reserve(list_.count + spare, list_.count) &&
                    scratch_->spans.reserve(list_.count + spare, list_.count);
    list_.shapes = shapes_.data();
    list_.refs = scratch_->refs.data();
    list_.spans = scratch_->spans.data();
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
        const U32* const indices = wide_indices(source, cursor.primitive * corners, count * corners,
                                                scratch_->indices.data());
        const IndexRange range =
            indices != nullptr ? kernel.index_range(indices, count * corners) : IndexRange{};
        if (range.greatest >= source.vertex_count) {
            result = {.status = Status::bad_index, .draw = source.draw};
            return;
        }
        Slice slice{
            .source = &source,
            .material = &plan.materials[source.material],
            .first = cursor.primitive,
            .count = static_cast<U32>(count),
            .material_ref = static_cast<U32>(source.material - first_material)
                            << ref_material_shift,
            .list = &list_,
            .chunk = this,
            .indices = indices,
            .screen = {},
            .transformed = false,
            .first_vertex = 0,
        };
        if (source.primitive == Primitive::triangles) {
            scratch_->vertices.serve(kernel, range, slice);
            kernel.project_triangles(slice);
        } else {
            project_lines_and_points(slice);
        }
    }
}

} // namespace halfspace::raster::detail
