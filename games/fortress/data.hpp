// Everything that fortress reads from its files.
#pragma once

#include "fortress/stage.hpp"

namespace halfspace::fortress {

/// Loaded once and never changed.
struct Data {
    /// Throws a ContentError if a file is wrong.
    explicit Data(const Assets& assets)
        : palette(load_palette(assets)),
          models(load_models(assets, "fortress/models.toml", palette)),
          scenery(load_models(assets, "fortress/scenery.toml", palette)),
          effects(assets, "fortress/effects.toml", palette),
          rules(load_rules(assets, models, effects)),
          stage(load_stage(assets, palette, scenery, rules)) {}

    Palette palette;
    /// What moves or can be shot.
    ModelSet models;
    /// What the map is built from.
    ModelSet scenery;
    EffectSet effects;
    Rules rules;
    Stage stage;

    /// The effects that the code sets off by name.
    Effect crash = effects["crash"];
    Effect sparks = effects["sparks"];
    Effect muzzle = effects["muzzle"];
    Effect smoke = effects["smoke"];
};

} // namespace halfspace::fortress
