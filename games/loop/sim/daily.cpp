#include "loop/sim/daily.hpp"

#include "content/error.hpp"
#include "game/rules.hpp"
#include "math/random.hpp"

namespace halfspace::loop {
namespace {

constexpr std::size_t daily_parcels = 3;

// Written out, as std::shuffle differs from one library to another.
template <class Item>
std::vector<Item> shuffled(std::vector<Item> items, Random& random) {
    for (std::size_t i = items.size(); i > 1; --i) {
        std::swap(items[i - 1], items[static_cast<std::size_t>(random.below(static_cast<int>(i)))]);
    }
    return items;
}

} // namespace

Daily::Daily(const Toml& file, Cast cast)
    : file_(file), cast_(std::move(cast)), height_(file["height"].number(1, 500)),
      open_(read_each<Part>(file["open"].items(1, 12))),
      side_(read_each<Part>(file["side"].items(1, 12))),
      pairs_(static_cast<std::size_t>(
          file["pairs"].integer(1, static_cast<int>(std::min(open_.size(), side_.size()))))) {
    std::size_t medal = 0;
    for (const Toml& factor : file["medals"].items(4, 4)) {
        medals_[medal++] = factor.number(0.5F, 10);
    }
    max_triangles_ = whole().triangle_count();
}

Course Daily::whole() const {
    std::vector<Part> all = open_;
    all.insert(all.end(), side_.begin(), side_.end());
    return assemble(all, 0);
}

Course Daily::assemble(const std::vector<Part>& parts, std::uint64_t seed) const {
    Random random{~seed};
    std::vector<int> hides(parts.size());
    std::fill_n(hides.begin(), std::min(daily_parcels, hides.size()), 1);
    hides = shuffled(std::move(hides), random);

    const Part start{file_["start"]};
    const Part rest{file_["checkpoint"]};
    const Part finish{file_["finish"]};
    std::vector<Stretch> stretches{{start.table}};
    float seconds = start.seconds;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        stretches.push_back({parts[i].table, hides[i] != 0});
        seconds += parts[i].seconds;
        const bool last = i + 1 == parts.size();
        if (last || i % 2 == 1) {
            stretches.push_back({last ? finish.table : rest.table});
            seconds += last ? finish.seconds : rest.seconds;
        }
    }
    Course course = build_course(stretches, height_, cast_);
    course.title = "TODAY'S ROUND";
    course.setting = static_cast<std::size_t>(random.below(static_cast<int>(setting_names.size())));
    for (std::size_t medal = 0; medal < medals_.size(); ++medal) {
        course.medals[medal] = round_to_int(seconds * medals_[medal]) * 60;
    }
    return course;
}

const Course& Daily::course(std::uint64_t seed) const {
    return dealt_.get(seed, [&](Course& course) { course = deal(seed); });
}

Course Daily::deal(std::uint64_t seed) const {
    Random random{seed};
    const std::vector<Part> open = shuffled(open_, random);
    const std::vector<Part> side = shuffled(side_, random);
    std::vector<Part> parts;
    for (std::size_t i = 0; i < pairs_; ++i) {
        parts.push_back(open[i]);
        parts.push_back(side[i]);
    }
    try {
        return assemble(parts, seed);
    } catch (const ContentError&) {
        // A mod's stretches may name each other or cross in some orders, and a run must start.
        return whole();
    }
}

} // namespace halfspace::loop
