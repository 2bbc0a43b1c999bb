// Turns the pieces of a course file (runs, loops, corkscrews and curves) into a Road, by laying the
// control points of its B-spline one piece after another.
#pragma once

#include "content/text/toml.hpp"
#include "loop/sim/road.hpp"

#include <map>

namespace halfspace::loop {

/// A point with a level heading in degrees.
struct Station {
    Vec3 position{};
    float yaw = 0;

    /// The station that is so far to its left, above it and ahead of it.
    [[nodiscard]] Station moved(Vec3 by) const {
        return {position + rotation({.yaw = yaw}) * by, yaw};
    }
};

/// Where a piece with a `name` starts.
struct Landmark {
    Station station{};
    std::size_t road = 0;
    std::size_t section = 0;
};

/// Landmarks by name.
using Landmarks = std::map<std::string, Landmark>;

/// The landmark that a string in a file names. Throws a ContentError if there is none.
[[nodiscard]] const Landmark& find_landmark(const Landmarks& landmarks, const Toml& name);

/// The most sections in a road.
inline constexpr std::size_t max_sections = 4000;

/// Lays one road, a piece at a time.
class RoadBuilder {
public:
    explicit RoadBuilder(Station start);

    /// Where the next piece starts, and the number of its first section.
    [[nodiscard]] const Station& station() const { return station_; }
    [[nodiscard]] std::size_t section() const { return points_.size() - 1; }

    /// Adds a piece as docs/make/loop.md describes. Throws a ContentError if it is wrong.
    void lay(const Toml& piece, const Landmarks& landmarks);

    /// The road, which has at least one piece.
    [[nodiscard]] Road finish();

private:
    void add(Vec3 point, Vec3 up, Vec3 hub = {});
    void lay_run(const Toml& piece);
    void lay_loop(const Toml& piece);
    void lay_planet(const Toml& piece);
    void lay_corkscrew(const Toml& piece);
    void lay_curve(std::vector<Vec3> controls);
    void lay_join(const Toml& piece, const Landmarks& landmarks);
    void taper();
    void link_stunts();

    Station station_;
    /// Degrees that the road is turned about its own line, where the next piece starts.
    float roll_ = 0;
    Section style_;
    std::vector<Vec3> points_;
    std::vector<Section> sections_;
};

} // namespace halfspace::loop
