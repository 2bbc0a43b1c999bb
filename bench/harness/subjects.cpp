#include "harness/subjects.hpp"

#include "content/assets.hpp"
#include "content/model/imported.hpp"
#include "draw/draw_list.hpp"
#include "games/games.hpp"
#include "harness/arena.hpp"
#include "scenes/standard.hpp"

namespace halfspace::bench {
namespace {

Subject obj_subject(const std::string& path) {
    const ImportedMesh mesh = load_model_file(path);
    if (mesh.triangles.empty()) {
        throw std::invalid_argument(path + ": it has no faces, which the mesh scene needs");
    }
    Model model{.positions = {}, .indices = mesh.triangles};
    for (const Vec3& position : mesh.positions) {
        model.positions.push_back({position.x, position.y, position.z});
    }
    // Its own name keeps its figures from passing for those of the standard mesh.
    return {"mesh-obj", [model](Size size, int) { return model_scene(model, size); }};
}

/// What a game draws after some ticks of its autopilot, from the default seed and level.
Scene game_frame(const GameInfo& info, int ticks, Size size) {
    const Assets assets;
    const std::unique_ptr<Game> game = info.create(assets);
    for (int tick = 0; tick < ticks; ++tick) {
        game->tick(game->autopilot());
    }
    DrawList list(assets);
    list.begin(size.width, size.height);
    game->render(list, {});
    return {size, list.finish()};
}

} // namespace

std::vector<Subject> all_subjects(const Options& options) {
    std::vector<Subject> subjects;
    for (const Recipe& recipe : still_scenes()) {
        const std::string name(recipe.name);
        if (name == "mesh" && !options.mesh.empty()) {
            subjects.push_back(obj_subject(options.mesh));
        } else {
            subjects.push_back(
                {name, recipe.make, name == "tiny" || name == "small" || name == "mesh"});
        }
    }
    for (const Recipe& recipe : moving_scenes()) {
        subjects.push_back({std::string(recipe.name), recipe.make});
    }
    subjects.push_back(
        {.name = "arena",
         .make = [folder = options.arena](Size size, int) { return arena_scene(folder, size); },
         .missing = why_no_arena(options.arena)});
    for (const GameInfo& info : all_games()) {
        for (const int ticks : {600, 1800}) {
            subjects.push_back(
                {std::string(info.name) + "-" + std::to_string(ticks),
                 [&info, ticks](Size size, int) { return game_frame(info, ticks, size); }});
        }
    }
    return subjects;
}

} // namespace halfspace::bench
