#include "records/replay/replay.hpp"

#include "content/text/text.hpp"
#include "records/career/twists.hpp"

#include <algorithm>
#include <tuple>

namespace halfspace {
namespace {

// Of a mod's pictures and glTF files. Every score has a replay, and a save state may hold two. Past
// this, each is carried as an empty file.
constexpr std::size_t max_carried_picture_bytes = std::size_t{256} << 10;

std::string difference(const Status& seen, const Status& recorded) {
    using Count = std::tuple<const char*, int, int>;
    for (const auto& [name, is, was] : {Count{"score", seen.score, recorded.score},
                                        {"lives", seen.lives, recorded.lives},
                                        {"level", seen.level, recorded.level},
                                        {"stage", seen.stage, recorded.stage},
                                        {"deaths", seen.deaths, recorded.deaths}}) {
        if (is != was) {
            return std::string(name) + " is " + std::to_string(is) + ", but the replay has " +
                   std::to_string(was);
        }
    }
    return seen.over ? "the run is over, but not in the replay"
                     : "the run goes on, but is over in the replay";
}

} // namespace

Checkpoint observe(const Game& game) {
    return {game.status(), game.player().position};
}

bool Replay::assisted(std::span<const Choice> choices) const {
    const Terms terms = terms_of(choices, setup.chosen);
    return assists.rewound || assists.slowed || setup.stage != 1 ||
           (setup.level != terms.level && terms.ranking != Ranking::time);
}

const Checkpoint* Replay::checkpoint(int tick) const {
    if (tick == ticks()) {
        return &end;
    }
    const auto count = static_cast<std::size_t>(tick / checkpoint_interval);
    const bool kept = tick > 0 && tick % checkpoint_interval == 0 && count <= checkpoints.size();
    return kept ? &checkpoints[count - 1] : nullptr;
}

bool is_rule_file(const GameInfo& info, std::string_view path) {
    return std::any_of(info.rule_files.begin(), info.rule_files.end(),
                       [path](std::string_view entry) {
                           return entry.ends_with('/') ? path.starts_with(entry) : path == entry;
                       });
}

RuleFiles rule_files(const GameInfo& info, const Assets& assets) {
    // The cup's rules lie in the folders of all its games, and so does its art.
    std::set<std::string_view> folders{info.name};
    for (const std::string_view entry : info.rule_files) {
        folders.insert(entry.substr(0, entry.find('/')));
    }
    const std::set<std::string> modded = assets.modded();
    RuleFiles files;
    for (const std::string& path : assets.paths()) {
        if (is_rule_file(info, path) ||
            (modded.contains(path) &&
             (folders.contains(std::string_view(path).substr(0, path.find('/'))) ||
              path == "palette.toml"))) {
            files[path] = assets.text(path);
        }
    }
    const auto is_picture = [&](const std::string& path) {
        return is_binary_file(path) && !is_rule_file(info, path);
    };
    std::size_t picture_bytes = 0;
    for (const auto& [path, bytes] : files) {
        picture_bytes += is_picture(path) ? bytes.size() : 0;
    }
    for (auto& [path, bytes] : files) {
        if (picture_bytes > max_carried_picture_bytes && is_picture(path)) {
            bytes = std::string();
        }
    }
    return files;
}

void set_rule_files(const GameInfo& info, const RuleFiles& files, Assets& assets) {
    for (const std::string& path : assets.paths()) {
        if (is_rule_file(info, path)) {
            assets.hide(path);
        }
    }
    for (const auto& [path, text] : files) {
        if (is_rule_file(info, path)) {
            assets.set(path, text);
        } else if (const bool left_out = is_binary_file(path) && text.empty();
                   !left_out || !assets.contains(path)) {
            assets.stand_ins = assets.stand_ins || left_out;
            assets.set_from_mod(path, text, Merge::entries);
        }
    }
}

std::unique_ptr<Game> start_replay(const GameInfo& info, const Replay& replay, Assets assets) {
    set_rule_files(info, replay.rules, assets);
    std::unique_ptr<Game> game = create_twisted(info, replay.rules, std::move(assets));
    game->start(replay.setup);
    return game;
}

std::optional<Mismatch> compare(const Game& game, const Replay& replay, int tick) {
    if (const Checkpoint* const recorded = replay.checkpoint(tick)) {
        const Checkpoint seen = observe(game);
        if (seen.status != recorded->status) {
            return Mismatch{tick, difference(seen.status, recorded->status)};
        }
        if (seen != *recorded) {
            return Mismatch{tick, "the player is not where the replay has it"};
        }
    }
    if (tick < replay.ticks() && game.status().over) {
        return Mismatch{tick, "the run is over, but the replay goes on"};
    }
    return std::nullopt;
}

std::optional<Mismatch> verify(Game& game, const Replay& replay) {
    game.start(replay.setup);
    for (int tick = 0;; ++tick) {
        std::optional<Mismatch> mismatch = compare(game, replay, tick);
        if (mismatch || tick == replay.ticks()) {
            return mismatch;
        }
        game.tick(replay.inputs[static_cast<std::size_t>(tick)]);
    }
}

void resimulate(Game& game, const Replay& replay, std::span<const std::uint8_t> snapshot, int from,
                int to) {
    // Should a game refuse its own snapshot, the long way gets there too.
    if (!game.load(snapshot)) {
        game.start(replay.setup);
        from = 0;
    }
    for (int tick = from; tick < to; ++tick) {
        game.tick(replay.inputs[static_cast<std::size_t>(tick)]);
    }
}

} // namespace halfspace
