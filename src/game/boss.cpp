#include "game/boss.hpp"

#include "content/text/text.hpp"

namespace halfspace {
namespace {

constexpr PartSet only(std::size_t part) {
    return PartSet{1} << part;
}

// One name, or a list of them.
PartSet read_parts(const Toml& value, const std::vector<std::string>& names) {
    PartSet parts = 0;
    for (const Toml& name : value.is_text() ? std::vector{value} : value.items(0, max_boss_parts)) {
        parts |= only(name.choice(names));
    }
    return parts;
}

// It names only the parts before it, so none can hang on itself.
BossPart read_part(const Toml& table, const std::vector<std::string>& earlier) {
    BossPart part{table};
    part.on = read_parts(table["on"], earlier);
    part.shielded_by = read_parts(table["shielded_by"], earlier);
    return part;
}

BossPhase read_phase(const Toml& table, const std::vector<std::string>& parts,
                     const EnemyNames& names) {
    BossPhase phase{table};
    phase.targets = read_parts(table["targets"], parts);
    for (const Toml& attack : table["attacks"].items(0, max_boss_attacks)) {
        phase.attacks.push_back({.weapon = read_weapon(attack, names),
                                 .from = attack["from"].choice(parts),
                                 .muzzle = attack["muzzle"].vec3_or({}, -1000, 1000),
                                 .after = read_parts(attack["after"], parts)});
    }
    return phase;
}

// A phase must be winnable: each target can break, and nothing shields it for ever.
void check_targets(const BossKind& boss) {
    PartSet later = 0;
    for (auto phase = boss.phases.rbegin(); phase != boss.phases.rend(); ++phase) {
        PartSet breakable = 0;
        for (std::size_t index = 0; index < boss.parts.size(); ++index) {
            const BossPart& part = boss.parts[index];
            const bool shot =
                part.health > 0 && !has_part(later, index) && (part.shielded_by & ~breakable) == 0;
            breakable |= shot || (part.on & breakable) != 0 ? only(index) : 0;
        }
        if (phase->targets == 0 || (phase->targets & ~breakable) != 0) {
            phase->table["targets"].fail(
                "a phase needs parts that can be broken in it: they have health, are no later "
                "phase's targets, and are shielded only by such parts");
        }
        later |= phase->targets;
    }
}

int full_health(const BossPart& part, float toughness) {
    return std::max(round_to_int(to_float(part.health) * toughness), 1);
}

PartSet targets_from(const BossKind& kind, std::size_t first) {
    PartSet parts = 0;
    for (std::size_t index = first; index < kind.phases.size(); ++index) {
        parts |= kind.phases[index].targets;
    }
    return parts;
}

} // namespace

BossKind read_boss(const Toml& table, const EnemyNames& names) {
    BossKind boss{.title = read_caption(table["title"]), .patience = read_ticks(table["patience"])};
    std::vector<std::string> parts;
    for (const Toml& part : table["parts"].items(1, max_boss_parts)) {
        if (find_name(parts, part["name"].name()) != parts.end()) {
            part["name"].fail("an earlier part has this name");
        }
        boss.parts.push_back(read_part(part, parts));
        parts.push_back(part["name"].name());
    }
    for (const Toml& phase : table["phases"].items(1, 8)) {
        boss.phases.push_back(read_phase(phase, parts, names));
    }
    check_targets(boss);
    return boss;
}

BossState BossFight::begin(std::size_t index, bool mirrored, float toughness) const {
    BossState state{.kind = static_cast<std::uint16_t>(index), .place = {.mirrored = mirrored}};
    for (std::size_t part = 0; part < kind.parts.size(); ++part) {
        state.health[part] = full_health(kind.parts[part], toughness);
    }
    return state;
}

bool BossFight::move(BossState& state, Body& body, const Surroundings& around) const {
    const bool fighting = !beaten(state) && !announcing(state);
    ++state.clock;
    state.age += beaten(state) ? 0 : 1;
    for (int& ticks : state.flash) {
        count_down(ticks);
    }
    if (beaten(state) || phase(state).path.moves.empty()) {
        return fighting;
    }
    const PathMove* now = follow(state.place, body, phase(state).path, around);
    return fighting && (now == nullptr || now->fires);
}

bool BossFight::armed(const BossState& state, const BossAttack& attack) const {
    const PartSet parts = standing(state);
    return has_part(parts, attack.from) && (parts & attack.after) == 0;
}

Blow BossFight::hit(BossState& state, std::size_t part, int damage) const {
    if (part >= kind.parts.size() || !has_part(vulnerable(state), part)) {
        return {};
    }
    state.flash[part] = hit_flash;
    state.health[part] = std::max(state.health[part] - damage, 0);
    Blow blow{.hurt = true, .broken = state.health[part] == 0 ? only(part) : 0};
    for (std::size_t other = part + 1; other < kind.parts.size(); ++other) {
        if ((kind.parts[other].on & blow.broken) != 0 && state.health[other] > 0) {
            state.health[other] = 0;
            blow.broken |= only(other);
        }
    }
    while (!beaten(state) && (phase(state).targets & standing(state)) == 0) {
        blow.phase_ended = true;
        ++state.phase;
        state.clock = 0;
        state.triggers = {};
        state.place = {.mirrored = state.place.mirrored,
                       .travelled = state.place.travelled,
                       .start = state.place.travelled};
    }
    return blow;
}

PartSet BossFight::standing(const BossState& state) const {
    PartSet parts = 0;
    for (std::size_t part = 0; part < kind.parts.size(); ++part) {
        parts |= state.health[part] > 0 ? only(part) : 0;
    }
    return parts;
}

PartSet BossFight::vulnerable(const BossState& state) const {
    if (beaten(state) || announcing(state)) {
        return 0;
    }
    const BossPhase& now = phase(state);
    const bool open = (state.clock - now.announcement) % (now.open + now.shut) < now.open;
    const PartSet whole = standing(state);
    PartSet parts = whole & ~targets_from(kind, state.phase + (open ? 1U : 0U));
    for (std::size_t part = 0; part < kind.parts.size(); ++part) {
        if (kind.parts[part].health == 0 || (kind.parts[part].shielded_by & whole) != 0) {
            parts &= ~only(part);
        }
    }
    return parts;
}

Vec3 BossFight::mount(const BossState& state, std::size_t part) const {
    return kind.parts[part].at + kind.parts[part].sway.at(state.age);
}

Vec3 BossFight::muzzle(const BossState& state, const Body& body, const BossAttack& attack) const {
    return body.pose() * (mount(state, attack.from) + attack.muzzle);
}

float BossFight::warning(const BossState& state, std::size_t part) const {
    const std::vector<BossAttack>& attacks = phase(state).attacks;
    float nearest = 0;
    for (std::size_t index = 0; index < attacks.size(); ++index) {
        if (attacks[index].from == part) {
            nearest = std::max(nearest, state.triggers[index].warning(attacks[index].weapon));
        }
    }
    return nearest;
}

float BossFight::health(const BossState& state, float toughness) const {
    const PartSet targets = targets_from(kind, 0);
    float left = 0;
    float whole = 0;
    for (std::size_t part = 0; part < kind.parts.size(); ++part) {
        if (has_part(targets, part)) {
            left += to_float(state.health[part]);
            whole += to_float(full_health(kind.parts[part], toughness));
        }
    }
    return clamp(left / whole, 0, 1);
}

} // namespace halfspace
