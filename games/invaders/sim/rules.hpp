// The numbers that decide a run of Invaders. docs/make/invaders.md explains each, with its unit.
// Each member reads itself from assets/invaders/rules.toml, as game/rules.hpp describes.
#pragma once

#include "game/chain.hpp"
#include "game/dash.hpp"
#include "game/squad.hpp"
#include "game/voxel_boss.hpp"

namespace halfspace::invaders {

inline constexpr SquadLayout parade{.spacing = {17, 18}, .from = {0, 110, -90}};
/// A grid's symbols for the three colours, bare and in armour. The strangers' follow them.
inline constexpr std::string_view color_symbols = "abcABC";

/// A kind of creature that has no colour, but a trick of its own.
struct Stranger {
    Toml table;
    EnemyNames names;
    EnemyKind kind = read_enemy(table, names);
    float blast = table["blast"].number_or(0, 0, 300);
    float guards = table["guards"].number_or(0, 0, 300);
    int mends = to_ticks(table["mends"].number_or(0, 0, 60));
    int reflects = to_ticks(table["reflects"].number_or(0, 0, 60));
    int fades = to_ticks(table["fades"].number_or(0, 0, 60));
    bool hastens = table["hastens"].flag_or(false);
};

/// What one wave brings.
struct Wave {
    Toml table;
    std::string symbols;
    std::vector<std::string> bosses;
    std::string news = read_caption(table["news"]);
    std::string hint = read_caption_or(table["hint"], "");
    std::string tune = table["tune"].present() ? table["tune"].name() : "invaders";
    int scene = table["scene"].integer_or(0, 1, 32);
    int group = table["group"].integer_or(0, 1, 100);
    int bomb_gap = table["bomb_gap"].integer(1, 3600);
    int bombs = table["bombs"].integer_or(3, 0, 20);
    int aim_percent = table["aim_percent"].integer_or(100, 0, 100);
    int dive_gap = table["dive_gap"].integer_or(0, 0, 3600);
    int gift_percent = table["gift_percent"].integer_or(0, 0, 100);
    int shields = table["shields"].integer_or(4, 0, 4);
    std::size_t boss = table["boss"].choice_or(bosses.size(), bosses);
    bool has_boss = boss < bosses.size();
    std::vector<Squad> squads = has_boss || table["squads"].present()
                                    ? read_squads(table["squads"], symbols, parade)
                                    : std::vector{classic_block()};

    [[nodiscard]] Squad classic_block() const {
        const int armoured = table["armoured_rows"].integer_or(0, 0, 5);
        std::vector<std::string> rows;
        for (const char color : {'c', 'b', 'b', 'a', 'a'}) {
            rows.emplace_back(11, std::ssize(rows) < armoured ? color - 'a' + 'A' : color);
        }
        return make_squad(rows, {0, 0, table["front"].number(-100, -40)}, parade);
    }
};

/// The whole file.
struct Rules {
    Toml file;
    Graded<int> lives{file["lives"], 1, 8};
    Graded<float> pace{file["pace"], 0.1F, 4};
    float pace_gain = file["pace_gain"].number(0, 1);
    int interlude = file["interlude"].integer(1, 600);
    int objects = file["objects"].integer_or(96, 96, 144);
    bool shuffled = file["shuffled"].flag_or(false);
    int ending = file["rounds"]["ending"].integer_or(0, 1, 3600);
    float round_pace = file["rounds"]["pace"].number_or(0, 0, 2);
    int promotion = file["rounds"]["promotion"].integer_or(0, 0, 100);
    int extra_life = file["score"]["extra_life"].integer(1);
    int accuracy_bonus = file["score"]["accuracy"].integer(0, 100);
    int points = file["score"]["creature"].integer(0, 1000);
    int cannon_bonus = file["score"]["cannon"].integer_or(0, 0, 100'000);
    ChainRules chain = read_chain(file["score"]);
    int set_size = file["colors"]["set"].integer_or(0, 1, 8);
    int fever = file["colors"]["fever"].integer_or(0, 0, 3600);
    float blast = file["colors"]["blast"].number_or(20, 1, 300);
    DashRules dash{file["dash"]};
    float graze = file["dash"]["graze"].number_or(0, 0, 100);
    int graze_points = file["dash"]["points"].integer_or(0, 0, 1000);
    int grazes = file["dash"]["grazes"].integer_or(0, 0, 1000);
    float speed = file["cannon"]["speed"].number(1, 500);
    float cannon_radius = file["cannon"]["radius"].number(0.1F, 20);
    int cooldown = file["cannon"]["cooldown"].integer(2, 600);
    int respawn = file["cannon"]["respawn"].integer(1, 600);
    int guard = file["cannon"]["guard"].integer(0, 600);
    int power_ticks = file["cannon"]["power"].integer(1, 3600);
    float shot_speed = file["shots"]["speed"].number(50, 2000);
    float shot_radius = file["shots"]["radius"].number(0.1F, 20);
    int shot_life = file["shots"]["lifetime"].integer(1, 600);
    float bomb_speed = file["shots"]["bomb_speed"].number(10, 500);
    float bomb_limit = file["shots"]["bomb_limit"].number_or(10'000, 0.1F, 10'000);
    float crater = file["shots"]["crater"].number(0.1F, 50);
    int stragglers = file["march"]["stragglers"].integer_or(0, 0, 100);
    float radius = file["march"]["radius"].number(0.1F, 20);
    Graded<float> step{file["march"]["step"], 0.1F, 10};
    float fewest = file["march"]["fewest"].number_or(1, 1, 55);
    float drop = file["march"]["drop"].number(0.5F, 20);
    float dive_speed = file["march"]["dive_speed"].number(10, 500);
    int dive_warning = file["march"]["dive_warning"].integer(1, 600);
    int saucer_gap = file["saucer"]["gap"].integer(1, 36'000);
    float saucer_speed = file["saucer"]["speed"].number(10, 500);
    int saucer_points = file["saucer"]["points"].integer(0, 1000);
    VoxelWall shield = read_voxel_wall(file["shield"]);
    std::vector<Toml> stranger_tables = entries_up_to(file["strangers"], 32);
    /// In the order of Missile and Power.
    EnemyNames names{keys_of(file["strangers"]),
                     {"bomb", "dart", "bouncer", "cluster", "lance", "net"},
                     {"rapid", "spread", "repair"}};
    std::vector<Stranger> strangers = read_each<Stranger>(stranger_tables, names);
    std::vector<VoxelBoss> bosses = read_each<VoxelBoss>(entries_up_to(file["bosses"], 32), names);
    std::string symbols = read_symbols(stranger_tables, std::string(color_symbols));
    std::vector<Wave> waves =
        read_each<Wave>(file["waves"].items(1, 100), symbols, keys_of(file["bosses"]));
    std::vector<std::size_t> score_attack = read_positions(file["score_attack"], 100);

    /// How many times all the waves have been beaten before a level.
    [[nodiscard]] int rounds_before(int level) const {
        return ending > 0 ? (level - 1) / static_cast<int>(waves.size()) : 0;
    }
};

} // namespace halfspace::invaders
