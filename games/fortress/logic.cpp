// The tick as a whole, the way through the stages, and what shots do.
#include "fortress/logic.hpp"

#include "fortress/spawn.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

constexpr int flash_ticks = 5;
// A field or a gate is heard within this many units.
constexpr float earshot = 130;

} // namespace

void Logic::run() {
    ++world_.ticks;
    const int was_at = row_at(ship_body_.position.z);
    world_.objects.tick(*this);
    for (int row = was_at + 1; row <= row_at(ship_body_.position.z) && ship_.wrecked == 0; ++row) {
        enter_row(row);
    }
    if (world_.status.stage == static_cast<int>(stage_keys.size()) && !world_.boss &&
        world_.tally.ticks == 0) {
        summon_boss();
    }
    keep_score();
    scroll(world_, data_);
}

void Logic::enter_row(int number) {
    Status& status = world_.status;
    const Row& row = data_.row(world_, number);
    const int stage = static_cast<int>(row.stage) + 1;
    if (world_.tally.ticks > 0 && number >= world_.course.origin) {
        for (Tally& tally = world_.tally; tally.paid < static_cast<int>(tally.bonuses.size());) {
            award(tally.bonuses[static_cast<std::size_t>(tally.paid++)]);
        }
        status.level = world_.course.level;
        status.stage = 0;
        world_.tally = {};
        world_.feats = {};
        ship_.fuel = rules_.ship.fuel;
    }
    if (stage > status.stage) {
        status.stage = stage;
        world_.stage_began = world_.ticks;
        announce(row.stage == Stage::outer ? "level" : "stage");
    }
    if (!row.formation.empty()) {
        launch_wave(row);
    }
}

void Logic::behave(Shot& /*shot*/, Body& body) {
    if (body.position.y < 0 && data_.row(world_, row_at(body.position.z)).stage != Stage::space) {
        spend(body, body.position, "spark");
    }
}

void Logic::behave(Bolt& /*bolt*/, Body& body) {
    if (body.position.y < 0 || ahead(body) < -rows_behind * cell_size) {
        world_.objects.remove(body.self);
    }
}

void Logic::behave(Block& block, Body& body) {
    const Wall& wall = data_.maps.walls[block.wall];
    const auto& [material, bounds] = wall.parts[block.part];
    if (material == Material::brick) {
        return;
    }
    const std::uint32_t clock = world_.wall_clock(block.row);
    const Vec3 place = row_position(block.row) + bounds.center() + wall.shift(material, clock);
    body.velocity = Vec3{place.x - body.position.x, place.y - body.position.y, 0} / tick_seconds;
    const int beat = material == Material::gate ? std::max(wall.period / 2, 1) : wall.period;
    if (wall.phase(clock) % beat == 0 && ahead(body) > 0 && ahead(body) < earshot) {
        sound(material == Material::gate ? "gate" : "force_field", body.position);
    }
}

void Logic::touch(Shot& /*shot*/, Body& body, Target& target, Body& other, Vec3 at) {
    if (rules_.targets[target.type].role == Role::core) {
        const Boss* boss = world_.objects.get<Boss>(world_.boss);
        const bool open = boss != nullptr && core_open(*boss, rules_.boss);
        spend(body, at, open ? "boss_hit" : "spark");
        if (open) {
            target.flash = flash_ticks;
            hit_core(target, other);
        }
        return;
    }
    spend(body, at, "hit");
    target.flash = flash_ticks;
    if (count_down(target.health)) {
        destroy(target, other);
    }
}

void Logic::touch(Shot& /*shot*/, Body& body, Block& block, Body& /*other*/, Vec3 at) {
    if (solid(block)) {
        spend(body, at, "spark");
    }
}

void Logic::touch(Shot& /*shot*/, Body& body, Boss& /*boss*/, Body& /*other*/, Vec3 at) {
    spend(body, at, "spark");
}

void Logic::touch(Bolt& /*bolt*/, Body& body, Block& block, Body& /*other*/, Vec3 at) {
    if (solid(block)) {
        spend(body, at, "spark");
    }
}

void Logic::sound(std::string_view name, Vec3 source, float rumble) {
    // Further along the rail is further right on the screen, and +x is left.
    feedback_.sound(name, (source.z - ship_body_.position.z - source.x) / 200, rumble);
}

void Logic::spend(const Body& shot, Vec3 at, std::string_view noise) {
    feedback_.effects.burst(art_.sparks, {at.x, std::max(at.y, 1.F), at.z});
    sound(noise, at);
    world_.objects.remove(shot.self);
}

void Logic::explode(const Target& target, const Body& body) {
    const TargetArt& art = art_.targets[target.type];
    feedback_.effects.burst(art.explosion, body.position, body.velocity / 2);
    sound(art.sound, body.position, art.rumble);
    world_.objects.remove(body.self);
}

bool Logic::solid(const Block& block) const {
    const Wall& wall = data_.maps.walls[block.wall];
    return wall.solid(wall.parts[block.part].material, world_.wall_clock(block.row));
}

float Logic::ahead(const Body& body) const {
    return body.position.z - ship_body_.position.z;
}

} // namespace halfspace::fortress
