#include "game/squad.hpp"

#include "content/text/grid.hpp"

namespace halfspace {
namespace {

// Each tick of a lead is worked through as a member arrives.
constexpr int longest_lead = 20 * ticks_per_second;

Vec3 flipped(Vec3 point, bool mirrored) {
    return {mirrored ? -point.x : point.x, point.y, point.z};
}

Squad read_squad(const Toml& table, const std::string& symbols, const SquadLayout& usual) {
    Squad squad =
        make_squad(read_grid(table["grid"], symbols + ".").rows, table["at"].vec3(-1000, 1000),
                   {table["spacing"].vec2_or(usual.spacing, 0, 200),
                    table["from"].vec3_or(usual.from, -1000, 1000),
                    table["lead"].vec2_or({}, 0, 10) * ticks_per_second});
    squad.path = read_path(table["moves"]);
    squad.spin = table["spin"].number_or(0, -360, 360) * tick_seconds;
    squad.after = to_ticks(table["after"].number_or(0, 0, 3600));
    if (table["pair"].flag_or(false)) {
        for (Squad::Member twin : std::vector(squad.members)) {
            twin.mirrored = true;
            squad.members.push_back(twin);
        }
    }
    if (squad.members.empty() || squad.members.size() > Squad::max_members) {
        table["grid"].fail("a squad has from 1 to 128 members, counting both sides of a pair");
    }
    for (const Squad::Member& member : squad.members) {
        if (member.lead > longest_lead) {
            table["lead"].fail("this puts a member more than 20 seconds ahead");
        }
    }
    return squad;
}

} // namespace

PathPlace Squad::start(const Member& member, bool mirrored) const {
    PathPlace place{.mirrored = mirrored != member.mirrored};
    for (int tick = 0; tick < member.lead; ++tick) {
        advance(place);
    }
    return place;
}

void Squad::advance(PathPlace& place) const {
    Body guide{.position = flipped(at, place.mirrored) + place.travelled};
    follow(place, guide, path, {});
}

Vec3 Squad::position(const Member& member, const PathPlace& place, int ticks) const {
    const Vec3 offset = spin == 0
                            ? member.offset
                            : pivot + rotation({spin * to_float(ticks)}) * (member.offset - pivot);
    return flipped(at + offset, place.mirrored) + place.travelled;
}

Squad make_squad(const std::vector<std::string>& rows, Vec3 at, const SquadLayout& layout) {
    Squad squad{.at = at, .pivot = {0, 0, -layout.spacing.y * to_float(rows.size() - 1) / 2}};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::string& line = rows[rows.size() - 1 - row];
        for (std::size_t column = 0; column < line.size(); ++column) {
            const float across = to_float(column) - to_float(line.size() - 1) / 2;
            const float back = to_float(row);
            if (line[column] != '.') {
                squad.members.push_back(
                    {line[column],
                     {layout.spacing.x * across, 0, -layout.spacing.y * back},
                     layout.from * (1 + (3 * back + std::abs(across)) / 14),
                     round_to_int(layout.lead.x * to_float(column) + layout.lead.y * back)});
            }
        }
    }
    return squad;
}

std::string read_symbols(const std::vector<Toml>& kinds, std::string taken) {
    for (const Toml& kind : kinds) {
        const std::string symbol = kind["symbol"].text_or(".");
        if (symbol.size() != 1 || symbol <= " " || symbol > "~") {
            kind["symbol"].fail("a symbol is one letter, digit or mark");
        }
        if (symbol != "." && taken.find(symbol) != std::string::npos) {
            kind["symbol"].fail("this symbol already stands for something else");
        }
        taken += symbol;
    }
    return taken;
}

std::vector<Squad> read_squads(const Toml& list, const std::string& symbols,
                               const SquadLayout& usual) {
    return list_of(list.items(0, 16),
                   [&](const Toml& table) { return read_squad(table, symbols, usual); });
}

} // namespace halfspace
