#include "loop/sim/rules.hpp"

#include "content/text/text.hpp"

namespace halfspace::loop {
namespace {

// An entry in the list of courses.
struct Listing {
    float order = 0;
    std::string name;
    std::string title;
    std::size_t setting = 0;
};

std::vector<Listing> read_listings(const Toml& table, const Assets& assets) {
    if (!table.present()) {
        return {{1, "tidewater", "TIDEWATER", 0},
                {2, "mesa", "SUNDOWN MESA", 1},
                {3, "spires", "STARLIT SPIRES", 2}};
    }
    std::vector<Listing> listings;
    for (const Toml& entry : entries_up_to(table, max_courses)) {
        const Listing listing{
            entry["order"].number(0, 1000), lower_case(entry.key()), read_caption(entry["title"]),
            entry["setting"].choice({setting_names.begin(), setting_names.end()})};
        if (listing.title.empty() || listing.title.size() > max_title) {
            entry["title"].fail("needs 1 to " + std::to_string(max_title) + " characters");
        }
        if (!assets.contains("loop/courses/" + listing.name + ".toml")) {
            entry.fail("there is no file loop/courses/" + listing.name + ".toml");
        }
        for (const Listing& other : listings) {
            if (other.order == listing.order) {
                entry["order"].fail("is the same as that of " + other.name);
            }
        }
        listings.push_back(listing);
    }
    if (listings.empty()) {
        table.fail("needs a course");
    }
    std::sort(listings.begin(), listings.end(),
              [](const Listing& a, const Listing& b) { return a.order < b.order; });
    return listings;
}

} // namespace

PartSet read_roped(const BossKind& kind) {
    PartSet roped = 0;
    for (std::size_t part = 0; part < kind.parts.size(); ++part) {
        roped |= kind.parts[part].table["rope"].flag_or(false) ? PartSet{1} << part : 0;
    }
    return roped;
}

std::vector<std::string> course_titles(const Assets& assets) {
    const Toml courses = Toml::open(assets, "loop/rules.toml")["courses"];
    return list_of(read_listings(courses, assets), &Listing::title);
}

Rules::Rules(Toml root, const Assets& assets) : file(std::move(root)) {
    const Cast cast{keys_of(file["enemies"]), keys_of(file["bosses"])};
    for (const Species& kind : species) {
        if (is_among(lower_case(kind.table.key()), kind_names)) {
            kind.table.fail("is the name of something built in");
        }
    }
    std::size_t triangles = 0;
    for (const Listing& listing : read_listings(file["courses"], assets)) {
        Course& course = courses.emplace_back(
            load_course(assets, "loop/courses/" + listing.name + ".toml", cast));
        course.name = listing.name;
        course.title = listing.title;
        course.setting = listing.setting;
        triangles = std::max(triangles, course.triangle_count());
    }
    if (file["tour"]["daily"].flag_or(false)) {
        read_toml(assets, "loop/daily.toml", [&](const Toml& parts) {
            triangles = std::max(triangles, daily.emplace(parts, cast).max_triangles());
        });
    }
    grounds_.reserve(triangles);
}

const Bvh& Rules::ground(const World& world, bool firm) const {
    const bool dealt = world.plan.mode == Mode::daily && daily;
    return grounds_.get(dealt ? Grounds::Key{courses.size(), world.plan.seed.state, firm}
                              : Grounds::Key{world.course(), 0, firm},
                        course(world));
}

} // namespace halfspace::loop
