// Every field of every game's snapshot, one at a time, at extreme values.
#include "fuzz/moments.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <map>
#include <set>

namespace halfspace::fuzz {
namespace {

// Tries one case in `stride`. What fails is a crash, a hang or a sanitizer's report.
void sweep(std::uint32_t stride) {
    std::map<std::string_view, std::array<int, 2>> outcomes;
    std::set<std::pair<std::string_view, std::string>> swept;
    std::uint32_t cases = 0;
    for (const Moment& moment : moments()) {
        for (const Field& field : moment.fields) {
            if (!swept.emplace(moment.info->name, field.kind).second) {
                continue;
            }
            for (const std::uint64_t bits : extremes(field, moment.snapshot)) {
                if (++cases % stride == 0) {
                    CAPTURE(moment.info->name, field.path, bits);
                    Bytes snapshot = moment.snapshot;
                    poke(snapshot, field.offset, field.size, bits);
                    reseal(snapshot);
                    ++outcomes[moment.info->name]
                              [try_snapshot(moment, snapshot, 12, cases) ? 1 : 0];
                }
            }
        }
    }
    for (const auto& [game, counts] : outcomes) {
        CAPTURE(game);
        CHECK(counts[0] > 0);
        CHECK(counts[1] > counts[0]);
    }
}

TEST_CASE("a snapshot with one extreme field is refused, or is safe to play and draw") {
    sweep(test::effort(3, 7));
}

TEST_CASE("the same, leaving no case out", "[.whole]") {
    sweep(1);
}

} // namespace
} // namespace halfspace::fuzz
