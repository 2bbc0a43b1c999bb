// The heightfield as triangles. Where chunks of different detail meet, the finer one gives up
// every other post of the edge, so both have the same corners there and no crack can open.
#include "draw/draw_list.hpp"
#include "flight/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

constexpr int chunks = map_cells / chunk_cells;
constexpr float chunk_size = chunk_cells * cell_size;
// Every cell is drawn within this range, every second within twice this, and so on. At any detail
// it is more than a chunk's size, so that neighbours never differ by more than one step.
constexpr float finest_range = 370;
// Heights: under the first the sky's sea shows, and over the second the beach ends.
constexpr float shelf_edge = -13;
constexpr float beach_top = 3.5F;

// The coast is cut along contours. A band runs from the top of the one before.
struct Band {
    float top;
    Color color;
};

class TerrainPainter {
public:
    TerrainPainter(const Frame& frame, const Sunlight& sunlight)
        : frame_(frame), ground_(frame.now.ground), sunlight_(sunlight) {
        const auto& sea = frame.day.sea;
        // A breaker rolls in, thickens, and joins the foam on the shore.
        const float roll = to_float(frame.world.ticks % 260) / 260;
        const float crest = mix(-6, -0.9F, roll);
        near_bands_ = {{{-7.5F, sea[1]},
                        {crest - 0.9F * roll, sea[2]},
                        {crest, mix_colors(sea[2], sea[3], 0.3F + roll)},
                        {-0.9F, mix_colors(sea[2], sea[3], 0.22F)},
                        {0, sea[3]}}};
        far_bands_ = {{{-7.5F, sea[1]}, {-1.3F, sea[2]}, {0, sea[3]}}};
    }

    void draw_chunk(int column, int row) {
        const Post first{column * chunk_cells, row * chunk_cells};
        if (!frame_.list.sees(first.at(0), first.at(0) + Vec3{chunk_size, highest(), chunk_size})) {
            return;
        }
        step_ = step_of(column, row);
        const int cells = chunk_cells / step_;
        const bool west = step_of(column - 1, row) > step_;
        const bool east = step_of(column + 1, row) > step_;
        const bool south = step_of(column, row - 1) > step_;
        const bool north = step_of(column, row + 1) > step_;
        const auto corner = [&](int x, int z) {
            const bool even_z = (x == 0 && west) || (x == cells && east);
            const bool even_x = (z == 0 && south) || (z == cells && north);
            const Post post{first.x + (even_x ? x & ~1 : x) * step_,
                            first.z + (even_z ? z & ~1 : z) * step_};
            return Corner{post, post.at(ground_.height(post))};
        };
        for (int x = 0; x < cells; ++x) {
            Corner a = corner(x, 0);
            Corner b = corner(x + 1, 0);
            for (int z = 1; z <= cells; ++z) {
                const Corner c = corner(x + 1, z);
                const Corner d = corner(x, z);
                draw_facet(a, d, c);
                draw_facet(c, b, a);
                a = d;
                b = c;
            }
        }
    }

private:
    struct Corner {
        Post post;
        Vec3 point;
    };

    [[nodiscard]] float highest() const { return ground_.island.peak(); }

    [[nodiscard]] int step_of(int column, int row) const {
        const Post middle{column * chunk_cells + chunk_cells / 2,
                          row * chunk_cells + chunk_cells / 2};
        const float ranges = length(middle.at(80) - frame_.eye) / (finest_range * frame_.detail);
        return ranges < 1 ? 1 : ranges < 2.3F ? 2 : ranges < 5.5F ? 4 : 8;
    }

    [[nodiscard]] Material material_at(Post post) const {
        const Plot& plot = ground_.island[post];
        const Fate fate = ground_.scars.fate(post);
        if (ground_.scars.depth(post) > 0) {
            return ground_.scars.depth(post) > 9 ? Material::ash : Material::soil;
        }
        if (fate == Fate::burning || fate == Fate::burnt) {
            return Material::ash;
        }
        if (plot.cover == Cover::house) {
            return Material::heath;
        }
        // Lava is laid over the rock by draw_lava().
        if (plot.cover == Cover::lava) {
            return Material::rock;
        }
        return plot.wooded() ? Material::undergrowth : static_cast<Material>(plot.cover);
    }

    // A facet is of what two of its corners are, or the edge of a crater would be a row of teeth.
    // A handheld asks only the first.
    [[nodiscard]] Material material_of(Post a, Post b, Post c) const {
        if (!frame_.list.low_detail()) {
            if (const Material second = material_at(b); second == material_at(c)) {
                return second;
            }
        }
        return material_at(a);
    }

    void draw_facet(const Corner& a, const Corner& b, const Corner& c) {
        const float low = std::min({a.point.y, b.point.y, c.point.y});
        const float high = std::max({a.point.y, b.point.y, c.point.y});
        const Vec3 normal = cross(b.point - a.point, c.point - a.point);
        const Vec3 sight = a.point - frame_.eye;
        if (high <= shelf_edge || normal.y == 0 || (low >= 0 && dot(normal, sight) >= 0)) {
            return;
        }
        const Daylight& day = frame_.day;
        const float area = length(normal);
        const float slope_light = dot(normal, day.light) / area - day.light.y;
        const float sun = (sunlight_[a.post] + sunlight_[b.post] + sunlight_[c.post]) / 3;
        const float even =
            0.22F + slope_light * 0.3F + sun * std::max(0.42F + slope_light * 0.7F, 0.F);
        // A cliff keeps off the ends of its ramp and has a coarser grain, or in full sun or deep
        // shade it would be one blank sheet.
        const float grain = to_float(ground_.island[a.post].grain % 4);
        const float light = normal.y < 0.75F * area ? clamp(even, 0.06F, 0.72F) + grain * 0.065F
                                                    : even + grain * 0.025F;
        const float haze = day.fog.amount(sight + (c.point - a.point) / 2);
        const Color land =
            mix_colors(day.lit(material_of(a.post, b.post, c.post), light), day.fog.color, haze);
        if (low >= beach_top) {
            if (!volcanic_ || !draw_lava({a, b, c}, land, haze)) {
                triangles_.add(a.point, b.point, c.point, land);
            }
            return;
        }
        float floor = shelf_edge;
        const auto cut = [&](float top, Color color) {
            if (high > floor && low < top) {
                draw_slice({a.point, b.point, c.point}, floor, top, color);
            }
            floor = top;
        };
        for (const Band& band : step_ <= 2 ? std::span<const Band>(near_bands_) : far_bands_) {
            cut(band.top, mix_colors(band.color, day.fog.color, haze));
        }
        cut(beach_top, mix_colors(day.lit(Material::sand, light), day.fog.color, haze));
        cut(high + 1, land);
    }

    // Draws a facet that has lava at any corner, or returns false. The bank is cut across the
    // facet, so that a flow is a river and not a row of teeth. Waves of heat run down it.
    bool draw_lava(std::array<Corner, 3> corners, Color land, float haze) {
        const auto molten = [&](const Corner& corner) {
            return ground_.island[corner.post].cover == Cover::lava;
        };
        const auto count = std::count_if(corners.begin(), corners.end(), molten);
        if (count == 0) {
            return false;
        }
        const float height = (corners[0].point.y + corners[1].point.y + corners[2].point.y) / 3;
        const float wave = sin_deg(height * 7 + to_float(frame_.world.ticks % 180) * 2);
        const auto lava = [&](float heat) {
            return mix_colors(frame_.day.lit(Material::lava, heat + 0.16F * wave),
                              frame_.day.fog.color, haze / 3);
        };
        if (count == 3) {
            triangles_.add(corners[0].point, corners[1].point, corners[2].point, lava(0.62F));
            return true;
        }
        // The corner that is unlike the other two comes first.
        while (molten(corners[0]) != (count == 1)) {
            std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        }
        const Color bank = mix_colors(land, frame_.hues.fire[1], 0.55F);
        const Color tip = count == 1 ? lava(0.3F) : bank;
        const Color rest = count == 1 ? bank : lava(0.38F);
        const auto& [a, b, c] = corners;
        const Vec3 ab = (a.point + b.point) / 2;
        const Vec3 ac = (a.point + c.point) / 2;
        triangles_.add(a.point, ab, ac, tip);
        triangles_.add(ab, b.point, c.point, rest);
        triangles_.add(ab, c.point, ac, rest);
        return true;
    }

    // The part of a triangle between two heights, raised to the sea's level if it is under that.
    void draw_slice(const std::array<Vec3, 3>& corners, float floor, float top, Color color) {
        std::array<Vec3, 9> outline;
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 from = corners[i];
            const Vec3 to = corners[(i + 1) % 3];
            if (from.y >= floor && from.y <= top) {
                outline[count++] = {from.x, std::max(from.y, 0.F), from.z};
            }
            // Always worked out uphill, so that both triangles of an edge get the same bits.
            const bool rising = from.y < to.y;
            const Vec3 lower = rising ? from : to;
            const Vec3 upper = rising ? to : from;
            for (const float height : {rising ? floor : top, rising ? top : floor}) {
                if (lower.y < height && height < upper.y) {
                    const Vec3 point = mix(lower, upper, (height - lower.y) / (upper.y - lower.y));
                    outline[count++] = {point.x, std::max(height, 0.F), point.z};
                }
            }
        }
        for (std::size_t i = 2; i < count; ++i) {
            triangles_.add(outline[0], outline[i - 1], outline[i], color);
        }
    }

    const Frame& frame_;
    const Ground& ground_;
    const Sunlight& sunlight_;
    TriangleWriter triangles_{frame_.list};
    std::array<Band, 5> near_bands_{};
    std::array<Band, 3> far_bands_{};
    bool volcanic_ = ground_.island.geography().volcano > 0;
    int step_ = 1;
};

void draw_airfield(const Frame& frame) {
    constexpr float width = Airstrip::half_width;
    constexpr float reach = Airstrip::half_length;
    const Vec3 centre = Airstrip::centre;
    if (!frame.list.sees(centre, reach + 20)) {
        return;
    }
    const auto slab = [&](Vec3 middle, float half_width, float half_length, Color color) {
        middle += centre;
        frame.list.quad(Layer::solid,
                        {middle + Vec3{-half_width, 0, -half_length},
                         middle + Vec3{-half_width, 0, half_length},
                         middle + Vec3{half_width, 0, half_length},
                         middle + Vec3{half_width, 0, -half_length}},
                        frame.fogged(color, middle));
    };
    const Color paint = frame.day.sea[3];
    constexpr int slabs = 11;
    for (int i = 0; i < slabs; ++i) {
        const float z = reach * (to_float(2 * i + 1) / slabs - 1);
        slab({0, 0.3F, z}, width, reach / slabs,
             frame.day.lit(Material::tarmac, i % 2 == 0 ? 0.5F : 0.58F));
        const int bars = i == 0 || i == slabs - 1 ? 2 : 0;
        for (int bar = -bars; bar <= bars; ++bar) {
            slab({to_float(bar) * 7, 0.6F, z}, bars > 0 ? 2 : 1, 9, paint);
        }
        // The lights run along the runway, as a beckoning.
        const bool bright = frame.world.ticks / 6 % slabs == static_cast<std::uint32_t>(i);
        for (const float side : {-width - 2, width + 2}) {
            slab({side, 0.9F, z}, 1.5F, 3, bright ? white : frame.hues.teal[3]);
        }
    }
    frame.day.meshes[frame.art.airfield].stamp(
        frame.list, centre, {frame.day.fog.amount(centre - frame.eye), frame.day.fog.color});
}

} // namespace

void Sunlight::follow(const Island& island, const Daylight& day) {
    if (seed_ == island.seed() && day_ == &day) {
        return;
    }
    seed_ = island.seed();
    day_ = &day;
    const Vec3 stride = day.light * (1.5F * cell_size);
    for (int z = 0; z <= map_cells; ++z) {
        for (int x = 0; x <= map_cells; ++x) {
            const Post post{x, z};
            Vec3 ray = post.at(island[post].height);
            // How far the ray passes above the land at its nearest, which softens the edge.
            float gap = 100;
            for (int i = 0; i < 16 && gap > -12 && island[post].height > 0; ++i) {
                ray += stride;
                gap = std::min(gap, ray.y - island[post_near(ray)].height);
            }
            shares_[post.index()] = static_cast<std::uint8_t>(255 * smooth_step((gap + 12) / 14));
        }
    }
    constexpr float shadow_radius = 110;
    for (int cloud = 0; cloud < day.clouds; ++cloud) {
        const Vec3 place = cloud_place(island, cloud) - level(day.light) * 200;
        each_post_within(place, shadow_radius, [&](Post post, float distance) {
            const float open = mix(0.3F, 1, smooth_step(distance / shadow_radius * 3 - 2));
            shares_[post.index()] =
                static_cast<std::uint8_t>(to_float(shares_[post.index()]) * open);
        });
    }
}

void draw_landmarks(const Frame& frame) {
    const Ground& ground = frame.now.ground;
    const auto& meshes = frame.day.meshes;
    for (const Arch& arch : ground.island.arches()) {
        if (frame.list.sees(arch.pose.position, Arch::outer_radius)) {
            // It takes after the rock of its island, and then after the haze.
            constexpr float likeness = 0.42F;
            const float haze = frame.day.fog.amount(arch.pose.position - frame.eye);
            const float fade = mix(likeness, 1, haze);
            const Color tint =
                mix_colors(frame.day.lit(Material::rock, 0.55F), frame.day.fog.color, haze / fade);
            meshes[frame.art.arch].draw(frame.list, arch.pose, {.finish = {fade, tint}});
        }
    }
    constexpr float village_reach = 70;
    for (const Vec3 village : ground.island.villages()) {
        if (length(village - frame.eye) > 2200 * frame.detail ||
            !frame.list.sees(village, village_reach)) {
            continue;
        }
        const Finish haze = frame.day.fog.finish(village - frame.eye);
        float nearest = cell_size + 1;
        each_post_within(village, village_reach, [&](Post post, float distance) {
            if (ground.island[post].cover != Cover::house) {
                return;
            }
            // The first house in the middle is the chapel.
            const std::size_t kind = distance < nearest ? 2 : ground.island[post].grain % 2;
            nearest = kind == 2 ? 0 : nearest;
            const bool ruined = ground.scars.fate(post) >= Fate::burnt;
            meshes[ruined ? frame.art.ruin : frame.art.houses[kind]].stamp(
                frame.list, post.at(ground.height(post)), haze);
        });
    }
}

void draw_terrain(const Frame& frame, const Sunlight& sunlight) {
    draw_airfield(frame);
    TerrainPainter painter(frame, sunlight);
    for (int row = 0; row < chunks; ++row) {
        for (int column = 0; column < chunks; ++column) {
            painter.draw_chunk(column, row);
        }
    }
}

} // namespace halfspace::flight
