// The numbers that decide a run of Invaders. assets/invaders/rules.toml explains each, with its
// unit. Each member reads itself from that file, as game/rules.hpp describes.
#pragma once

#include "game/rules.hpp"

namespace halfspace::invaders {

/// What one wave brings.
struct Wave {
    Toml table;
    std::string news = read_caption(table["news"]);
    float front = table["front"].number(-100, -40);
    int bomb_gap = table["bomb_gap"].integer(1, 3600);
    int aim_percent = table["aim_percent"].integer_or(100, 0, 100);
    int dive_gap = table["dive_gap"].integer_or(0, 0, 3600);
    int armoured_rows = table["armoured_rows"].integer_or(0, 0, 5);
    int gift_percent = table["gift_percent"].integer_or(0, 0, 100);
};

/// The whole file.
struct Rules {
    Toml file;
    Graded<int> lives{file["lives"], 1, 8};
    Graded<float> pace{file["pace"], 0.1F, 4};
    float pace_gain = file["pace_gain"].number(0, 1);
    int interlude = file["interlude"].integer(1, 600);
    int extra_life = file["score"]["extra_life"].integer(1);
    int accuracy_bonus = file["score"]["accuracy"].integer(0, 100);
    int points = file["score"]["creature"].integer(0, 1000);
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
    std::vector<Wave> waves = read_each<Wave>(file["waves"].items(1, 100));

    /// The last wave goes on for ever.
    [[nodiscard]] const Wave& wave(int level) const {
        return waves[std::min(static_cast<std::size_t>(level), waves.size()) - 1];
    }
};

} // namespace halfspace::invaders
