// Dealing strips, forks and slopes.
#include "range.hpp"
#include "support/catch.hpp"

#include <set>

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

// A strip with one symbol in its top lane.
std::string strip(char symbol, std::size_t column, std::size_t length) {
    std::string text = "'''\n" + std::string(length, '.').replace(column, 1, 1, symbol) + "\n";
    for (int lane = 1; lane < lanes; ++lane) {
        text += std::string(length, '.') + "\n";
    }
    return text + "'''";
}

// The range, with other stretches before its own.
Assets beginning_with(const std::string& stretches) {
    Assets assets = range_assets({}, {.legend = "'>'.slope = -3\n'$'.wall = '$$$$$.....'"});
    const std::string path = "fortress/maps/bastion.toml";
    std::string text = assets.text(path);
    assets.set(path, text.insert(text.find("outer = [") + 9, stretches + ", "));
    return assets;
}

std::string fault_in(const std::string& stretches) {
    try {
        const Fortress game(beginning_with(stretches));
    } catch (const ContentError& error) {
        return error.what();
    }
    return "";
}

std::string fork_with(const std::string& gate, std::size_t rich_length = 5) {
    return "{ gate = " + gate + ", safe = " + strip('F', 0, 5) +
           ", rich = " + strip('R', 0, rich_length) + " }";
}

} // namespace

TEST_CASE("the seed deals strips in any order and either way round, and none twice") {
    Range range(beginning_with("{ deal = 2, strips = [" + strip('F', 3, 8) + ", " +
                               strip('R', 3, 8) + ", " + strip('P', 3, 8) + "] }"),
                {});
    std::set<std::vector<float>> deals;
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
        range.game.start({seed});
        std::vector<float> deal;
        range.world.objects.each([&](const Target& target, const Body& body) {
            deal.insert(deal.end(), {to_float(target.enemy.kind), body.position.x});
        });
        REQUIRE(deal.size() == 4);
        REQUIRE(deal[0] != deal[2]);
        deals.insert(deal);
    }
    // Six orders, and two ways round for each of two strips.
    CHECK(deals.size() == 24);
}

TEST_CASE("the gap that the ship takes decides which way of a fork follows") {
    const bool rich = GENERATE(false, true);
    Range range(beginning_with(fork_with(strip('$', 5, 35))), {.seed = GENERATE(1U, 2U, 3U)});
    const Wall& gate = range.rules.maps.walls[range.rules.row(range.world, 5).wall.value_or(0)];
    range.body.position = {gate.prize.value_or(Bounds{}).center().x * (rich ? 1.F : -1.F), 3, 0};
    range.hold(150);
    CHECK(range.all("radar").size() == (rich ? 1 : 0));
    CHECK(range.all("tank").size() == (rich ? 0 : 1));
}

TEST_CASE("a deal or a fork that cannot work is refused, with the cause") {
    using Catch::Matchers::EndsWith;
    CHECK_THAT(
        fault_in("{ deal = 1, strips = [" + strip('F', 0, 4) + ", " + strip('F', 0, 5) + "] }"),
        EndsWith("the strips of a deal are equally long"));
    CHECK_THAT(fault_in("{ deal = 2, strips = [" + strip('F', 0, 4) + "] }"),
               EndsWith("from 1 to 1"));
    CHECK_THAT(fault_in(fork_with(strip('$', 5, 34))), EndsWith("29 more columns after that"));
    CHECK_THAT(fault_in(fork_with(strip('$', 5, 35), 6)),
               EndsWith("two ways of a fork are equally long"));
}

TEST_CASE("the rail is faster down a dive, until the strip ends") {
    Assets assets = beginning_with(strip('>', 0, 10));
    std::string rules = assets.text("fortress/rules.toml");
    assets.set("fortress/rules.toml",
               rules.insert(rules.find("[level]") + 7, "\nslope_gain = 0.1"));
    Range range(assets, {});
    range.hold(60);
    CHECK(range.body.velocity.z == Approx(52));
    range.hold(120);
    CHECK(range.body.velocity.z == Approx(40));
}
