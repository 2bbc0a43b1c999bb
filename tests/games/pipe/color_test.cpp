// What helps and what hurts, as a player who cannot tell red from green sees them.
#include "rig.hpp"
#include "support/catch.hpp"

#include <cmath>

using namespace halfspace;
using namespace halfspace::pipe;

namespace {

// Without one of the red and green cones, every colour is a mix of yellow and blue. This is how
// much more there is of the yellow, from -1 to 1, by the model of Vienot, Brettel and Mollon
// (1999).
double yellowness(Color color, double red_share) {
    const auto light = [&](unsigned shift) {
        return std::pow((color >> shift & 255U) / 255.0, 2.2);
    };
    const double yellow = red_share * light(16) + (1 - red_share) * light(8);
    return std::pow(yellow, 1 / 2.2) - std::pow(light(0), 1 / 2.2);
}

} // namespace

TEST_CASE("to a red-green colour-blind player hazards are yellow, and no pickup is") {
    const double red_share = GENERATE(0.112, 0.293);
    // A zone of blue walls, so that all that is yellow belongs to the thing.
    Trial trial;
    trial.clear();
    Canvas canvas(320, 240);
    const std::vector<Color> empty = trial.picture(canvas);
    int pickups = 0;
    for (const Kind& kind : trial.rules.patterns.kinds) {
        if (kind.motion == Motion::sink) {
            continue;
        }
        trial.clear();
        trial.put(kind.symbol, 7 / kind.closing, 35);
        const std::vector<Color> picture = trial.picture(canvas);
        int yellow = 0;
        for (std::size_t i = 0; i < picture.size(); ++i) {
            yellow += picture[i] != empty[i] && yellowness(picture[i], red_share) > 0.12 ? 1 : 0;
        }
        CAPTURE(kind.symbol, red_share);
        REQUIRE(changed_pixels(picture, empty) > 40);
        CHECK((kind.hazard() ? yellow > 40 : yellow == 0));
        pickups += kind.hazard() ? 0 : 1;
    }
    CHECK(pickups >= 3);
}

TEST_CASE("no advice names red or green") {
    std::string advice;
    const Trial trial;
    for (const Pattern& pattern : trial.rules.patterns.all) {
        advice += " " + pattern.hint;
    }
    for (const std::string_view line : info().how_to_play) {
        advice += " " + std::string(line);
    }
    CHECK(advice.find(" DODGE") != std::string::npos);
    CHECK(advice.find(" RED") == std::string::npos);
    CHECK(advice.find(" GREEN") == std::string::npos);
}
