#include "loop/sim/course.hpp"

#include "content/error.hpp"
#include "content/text/label.hpp"
#include "loop/sim/road_builder.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// Far enough from the wall behind it for the camera to fit.
constexpr float start_distance = 20;
constexpr float gem_height = 1.1F;
constexpr float hornet_height = 3;
constexpr float widest_cluster = 80;

// In metres. A Marker tells the courses apart by their heights.
constexpr int highest_road = 900;
constexpr int farthest_throw = 2000;
// Each tick tests all the road that is near the runner and the camera, and each frame draws it.
constexpr int max_sections_in_all = 10'000;
constexpr int square_side = 32;
constexpr int max_sections_in_square = 200;
constexpr int max_gates = 64;
constexpr std::size_t max_routes = 32;
constexpr int max_parcels = 8;

// A piece of the file, and the sections that it became.
struct LaidPiece {
    Toml table;
    std::uint32_t road;
    std::size_t first;
    std::size_t last;
    bool parcels;
};

// Whether a runner can be put down there.
bool is_solid(const Section& section) {
    return section.form != Form::gap && section.form != Form::block &&
           section.stunt == Stunt::none && !section.rolled && section.form != Form::water &&
           section.form != Form::crumbling;
}

Bvh deck_shape(const Rotation& axes, float half_length) {
    const Vec3 left = axes.left * platform_half_size.x;
    const Vec3 ahead = axes.forward * half_length;
    return Bvh(std::vector<TaggedTriangle>{{{left - ahead, -left - ahead, ahead - left}},
                                           {{left - ahead, ahead - left, left + ahead}}});
}

class CourseReader {
public:
    explicit CourseReader(const Cast& cast) : kinds_(kind_names.begin(), kind_names.end()) {
        kinds_.insert(kinds_.end(), cast.enemies.begin(), cast.enemies.end());
    }

    Course read(std::span<const Stretch> stretches, float height) {
        read_road(stretches, {{0, height, 0}});
        Road& main = course_.roads.front();
        main.sections.front().form = Form::block;
        main.sections[main.sections.size() - 2].form = Form::block;
        course_.starts.push_back(main.place_at(start_distance));
        if (!is_solid(main.at(course_.starts.front()))) {
            pieces_.front().table.fail("a course must start on solid ground, 24 metres long");
        }
        for (const Stretch& stretch : stretches) {
            for (const Toml& route : stretch.table["route"].items(0, max_routes)) {
                if (course_.roads.size() > max_routes) {
                    route.fail("a course may have " + std::to_string(max_routes) + " routes");
                }
                const Station from = find_landmark(landmarks_, route["from"]).station;
                read_road(std::array{Stretch{route, stretch.parcels}},
                          from.moved(route["offset"].vec3(-500, 500)));
                course_.roads.back().spills = route["spills"].flag_or(false);
            }
        }
        for (const LaidPiece& piece : pieces_) {
            read_things(piece);
        }
        if (course_.goal <= course_.starts.back()) {
            stretches.back().table["road"].fail(
                "needs a goal, after its start and its checkpoints");
        }
        return std::move(course_);
    }

private:
    void lay(RoadBuilder& builder, const Stretch& stretch) {
        const auto road = static_cast<std::uint32_t>(course_.roads.size());
        for (const Toml& piece : stretch.table["road"].items(1, 1000)) {
            const Landmark here{builder.station(), road, builder.section()};
            const Toml name = piece["name"];
            if (name.present() && !landmarks_.emplace(name.name(), here).second) {
                name.fail("another piece is named " + in_quotes(name.text()));
            }
            builder.lay(piece, landmarks_);
            if (builder.station().position.y < 1) {
                piece.fail("ends in the sea");
            }
            pieces_.push_back({piece, road, here.section, builder.section(), stretch.parcels});
        }
    }

    void read_road(std::span<const Stretch> stretches, Station start) {
        const auto road = static_cast<std::uint32_t>(course_.roads.size());
        RoadBuilder builder(start);
        for (const Stretch& stretch : stretches) {
            lay(builder, stretch);
            const Station& end = builder.station();
            if (stretches.size() > 1 && (std::abs(end.position.y - start.position.y) > 0.1F ||
                                         std::abs(end.yaw - start.yaw) > 1)) {
                stretch.table["road"].fail("must end at the height and heading at which it starts");
            }
        }
        course_.roads.push_back(builder.finish());
        for (const LaidPiece& piece : pieces_) {
            if (piece.road == road) {
                count_sections(piece);
            }
        }
    }

    void count_sections(const LaidPiece& piece) {
        for (std::size_t i = piece.first; i < piece.last; ++i) {
            const Vec3 at = course_.roads[piece.road].sections[i + 1].pose.position;
            if (at.y > highest_road) {
                piece.table.fail("rises above " + std::to_string(highest_road) + " metres");
            }
            if (++sections_ > max_sections_in_all) {
                piece.table.fail("the roads have more than " + std::to_string(max_sections_in_all) +
                                 " sections in all");
            }
            const std::pair square{floor_to_int(at.x / square_side),
                                   floor_to_int(at.z / square_side)};
            if (++sections_in_[square] > max_sections_in_square) {
                piece.table.fail("the roads pass over one place too often: more than " +
                                 std::to_string(max_sections_in_square) +
                                 " sections are in a square of " + std::to_string(square_side) +
                                 " metres");
            }
        }
    }

    void read_things(const LaidPiece& piece) {
        const Road& road = course_.roads[piece.road];
        const float begins = road.sections[piece.first].distance;
        const float size = road.sections[piece.last].distance - begins;
        if (const Toml hint = piece.table["hint"]; hint.present()) {
            if (piece.road != 0) {
                hint.fail("belongs on the main road");
            }
            course_.hints.push_back({begins, read_caption(hint)});
        }
        for (const Toml& row : piece.table["put"].items(0, 32)) {
            const std::size_t named = row["a"].choice(kinds_);
            const auto kind = static_cast<Kind>(std::min(named, kind_names.size()));
            const int count = row["count"].integer_or(1, 1, 64);
            const Vec2 along =
                read_range(row["at"], count > 1 ? Vec2{0.1F, 0.9F} : Vec2{0.5F, 0.5F}, 0, 1);
            const Vec2 left = read_range(row["left"], {}, -40, 40);
            const float weave = row["weave"].number_or(0, -40, 40);
            const float arc = row["arc"].number_or(0, 0, 40);
            const float usual = kind == Kind::gem || kind == Kind::parcel ? gem_height : 0;
            const float up = row["up"].number_or(kind == Kind::hornet ? hornet_height : usual, //
                                                 -40, 40);
            for (int i = 0; i < count; ++i) {
                const float t = count > 1 ? to_float(i) / to_float(count - 1) : 0.5F;
                Thing thing{.kind = kind,
                            .distance = begins + size * mix(along.x, along.y, t),
                            .left = mix(left.x, left.y, t) + weave * sin_deg(360 * t),
                            .swing = row["swing"].vec3_or({}, -12, 12),
                            .species = named - static_cast<std::size_t>(kind)};
                thing.spot = {piece.road, road.place_at(thing.distance)};
                thing.pose = road.surface(thing.spot.place, thing.left);
                thing.pose.position += thing.pose.rotation.up * (up + arc * 4 * t * (1 - t));
                if (kind != Kind::parcel || piece.parcels) {
                    add(thing, row);
                }
            }
        }
    }

    // One number, or where a row starts and ends.
    static Vec2 read_range(const Toml& value, Vec2 fallback, float low, float high) {
        if (value.is_list() || !value.present()) {
            return value.vec2_or(fallback, low, high);
        }
        return {value.number(low, high), value.number(low, high)};
    }

    void add(Thing thing, const Toml& row) {
        const Section& section = course_.at(thing.spot);
        if (std::abs(thing.left) > section.half_width && section.form != Form::gap) {
            row.fail("is off the road, which is " +
                     std::to_string(round_to_int(2 * section.half_width)) + " metres wide there");
        }
        if (thing.kind == Kind::spring) {
            const Landmark& target = find_landmark(landmarks_, row["to"]);
            thing.target = {static_cast<std::uint32_t>(target.road), to_float(target.section + 1)};
            if (length(target.station.position - thing.pose.position) > farthest_throw) {
                row["to"].fail("is more than " + std::to_string(farthest_throw) + " metres away");
            }
        } else if (thing.kind == Kind::parcel && ++course_.parcels > max_parcels) {
            row.fail("a course may have " + std::to_string(max_parcels) + " parcels");
        } else if (thing.kind == Kind::platform) {
            thing.pose.rotation = rotation({attitude_towards(thing.pose.rotation.forward).yaw});
            thing.half_length = row["length"].number_or(2 * platform_half_size.y, 6, 40) / 2;
            course_.decks.push_back(
                {course_.things.size(), deck_shape(thing.pose.rotation, thing.half_length)});
        } else if (thing.kind == Kind::checkpoint || thing.kind == Kind::goal) {
            if (thing.spot.road != 0 || thing.spot.place <= course_.starts.back() ||
                !is_solid(course_.at(thing.spot))) {
                row.fail("belongs on solid ground of the main road, after the last checkpoint");
            }
            if (++gates_ > max_gates) {
                row.fail("a course may have " + std::to_string(max_gates) +
                         " checkpoints and goals");
            }
            if (thing.kind == Kind::goal) {
                course_.goal = thing.spot.place;
            } else {
                course_.starts.push_back(thing.spot.place);
            }
        }
        cluster(thing);
        course_.things.push_back(thing);
        if (course_.things.size() > max_things) {
            row.fail("a course may have " + std::to_string(max_things) + " things");
        }
    }

    void cluster(const Thing& thing) {
        std::vector<Cluster>& clusters = course_.clusters;
        const Vec3 place = thing.pose.position;
        if (clusters.empty() || length(place - clusters.back().centre) > widest_cluster) {
            clusters.push_back({.first = course_.things.size(), .centre = place});
        }
        Cluster& last = clusters.back();
        last.end = course_.things.size() + 1;
        // With a metre to spare for rounding.
        last.radius = std::max(last.radius, length(place - last.centre) + 1);
        last.has_cannon = last.has_cannon || thing.kind == Kind::cannon;
    }

    std::vector<std::string> kinds_;
    Course course_;
    Landmarks landmarks_;
    std::vector<LaidPiece> pieces_;
    std::map<std::pair<int, int>, int> sections_in_;
    int sections_ = 0;
    int gates_ = 0;
};

} // namespace

std::size_t Course::triangle_count() const {
    std::size_t count = 0;
    for (const Road& road : roads) {
        count += road.triangle_count();
    }
    return count;
}

Course build_course(std::span<const Stretch> stretches, float height, const Cast& cast) {
    return CourseReader(cast).read(stretches, height);
}

Course load_course(const Assets& assets, std::string_view path, const Cast& cast) {
    return read_toml(assets, path, [&](const Toml& file) {
        std::array<int, 4> medals{round_to_int(file["ace"].number_or(0, 1, 3600) * 60)};
        std::size_t medal = 1;
        for (const Toml& seconds : file["medals"].items(3, 3)) {
            medals[medal++] = round_to_int(seconds.number(1, 3600) * 60);
        }
        Course course =
            build_course(std::array{Stretch{file}}, file["height"].number(1, 500), cast);
        course.medals = medals;
        if (file["boss"].present()) {
            course.boss = file["boss"].choice(cast.bosses);
        }
        return course;
    });
}

} // namespace halfspace::loop
