#include "arcade/session/split_race.hpp"

#include <tuple>

namespace halfspace {

SplitRace::SplitRace(const GameInfo& info, const Assets& assets, const Setup& setup, int length)
    : info_(info),
      start_{.game = std::string(info.name), .setup = setup, .rules = rule_files(info, assets)},
      length_(std::min(length, longest)),
      games_{start_game(info, assets, setup), start_game(info, assets, setup)} {
    inputs_.reserve(players * longest);
}

void SplitRace::restart(std::uint64_t seed) {
    start_.setup.seed = seed;
    for (const std::unique_ptr<Game>& game : games_) {
        game->start(start_.setup);
    }
    waiting_ = countdown;
    before_ = {};
    inputs_.clear();
}

void SplitRace::tick(const std::array<Input, players>& inputs) {
    if (waiting_ > 0) {
        --waiting_;
        return;
    }
    const bool racing = !decided();
    for (std::size_t player = 0; player < players; ++player) {
        Game& game = *games_[player];
        before_[player] = game.player();
        if (racing) {
            inputs_.push_back(inputs[player]);
            game.tick(inputs[player]);
        } else if (game.status().over) {
            game.tick({});
        }
    }
}

bool SplitRace::has_finished(std::size_t player) const {
    return terms_of(info_.choices, start_.setup.chosen).ranking == Ranking::time &&
           game(player).status().over && game(player).outcome().won;
}

bool SplitRace::decided() const {
    const auto is_beaten = [this](std::size_t player) {
        const std::size_t other = 1 - player;
        return has_finished(other) ||
               (game(player).status().over && (game(other).status().over || leader() == other));
    };
    return ticks_left() <= 0 || is_beaten(0) || is_beaten(1);
}

std::optional<std::size_t> SplitRace::leader() const {
    const bool timed = terms_of(info_.choices, start_.setup.chosen).ranking == Ranking::time;
    const auto standing = [&](std::size_t player) {
        const Status status = game(player).status();
        return std::tuple(has_finished(player), timed ? status.stage : 0, status.score);
    };
    if (standing(0) == standing(1)) {
        return std::nullopt;
    }
    return standing(0) > standing(1) ? 0 : 1;
}

void SplitRace::draw(DrawList& list, std::size_t player, View view) const {
    const std::size_t other = 1 - player;
    if (game(other).status().level == game(player).status().level && ticks() > 0) {
        view.ghost = game(other).player();
        view.ghost_before = before_[other];
    }
    game(player).render(list, view);
}

void SplitRace::serialize(Archive& archive, const Assets& assets) {
    archive.number(length_, 1, longest);
    archive.number(waiting_, 0, countdown);
    const auto snapshots =
        list_of(games_, [&](const auto& game) { return serialize_snapshot(archive, *game); });
    int played = ticks();
    archive.number(played, 0, length_);
    if (!archive.loading()) {
        save_replay(archive, start_, ReplayRoom::whole);
        archive.write_words(inputs_.size(),
                            [this](std::size_t at) { return to_word(inputs_[at]); });
        return;
    }

    Replay loaded = load_replay(archive, start_).replay;
    archive.require(loaded.ticks() == 0);
    if (loaded.rules != start_.rules) {
        games_ = {start_replay(info_, loaded, assets), start_replay(info_, loaded, assets)};
    }
    start_ = std::move(loaded);
    before_ = {};
    inputs_.resize(players * static_cast<std::size_t>(played));
    archive.read_words(inputs_.size(), [this](std::size_t at, std::uint32_t word) {
        inputs_[at] = to_input(word);
    });
    for (std::size_t player = 0; player < players; ++player) {
        if (Game& game = *games_[player]; !game.load(snapshots[player])) {
            game.start(start_.setup);
            for (std::size_t at = player; at < inputs_.size(); at += players) {
                game.tick(inputs_[at]);
            }
        }
    }
}

} // namespace halfspace
