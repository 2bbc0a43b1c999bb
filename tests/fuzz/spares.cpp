#include "fuzz/spares.hpp"

#include "games/games.hpp"
#include "records/replay/replay.hpp"

#include <utility>

namespace halfspace::fuzz {
namespace {

// It goes back to the spares when its last pointer does.
class Borrowed final : public Game {
public:
    explicit Borrowed(std::shared_ptr<Game> game) : game_(std::move(game)) { game_->start({}); }

    void start(const Setup& setup) override { game_->start(setup); }
    void tick(const Input& input) override { game_->tick(input); }
    [[nodiscard]] Input autopilot(const Skill& skill) const override {
        return game_->autopilot(skill);
    }
    [[nodiscard]] Status status() const override { return game_->status(); }
    [[nodiscard]] Outcome outcome() const override { return game_->outcome(); }
    [[nodiscard]] Marker player() const override { return game_->player(); }
    [[nodiscard]] Ambience ambience() const override { return game_->ambience(); }
    [[nodiscard]] std::span<const Cue> cues() const override { return game_->cues(); }
    [[nodiscard]] std::uint64_t state_hash() const override { return game_->state_hash(); }
    void save(std::vector<std::uint8_t>& bytes) const override { game_->save(bytes); }
    [[nodiscard]] bool load(std::span<const std::uint8_t> bytes) override {
        return game_->load(bytes);
    }
    void render(DrawList& list, const View& view) const override { game_->render(list, view); }

private:
    std::shared_ptr<Game> game_;
};

template <std::size_t index>
std::unique_ptr<Game> borrow(const Assets& assets) {
    const GameInfo& info = all_games()[index];
    static const RuleFiles built_in = rule_files(info, {});
    static std::vector<std::shared_ptr<Game>> spares;
    if (rule_files(info, assets) != built_in) {
        return info.create(assets);
    }
    const auto idle = std::find_if(spares.begin(), spares.end(),
                                   [](const auto& game) { return game.use_count() == 1; });
    return std::make_unique<Borrowed>(idle != spares.end() ? *idle
                                                           : spares.emplace_back(info.create({})));
}

} // namespace

std::span<const GameInfo> spare_games() {
    static const std::vector<GameInfo> games = [] {
        constexpr std::array makers{borrow<0>, borrow<1>, borrow<2>, borrow<3>, borrow<4>};
        std::vector<GameInfo> all(all_games().begin(), all_games().end());
        for (std::size_t index = 0; index < std::min(all.size(), makers.size()); ++index) {
            all[index].create = makers[index];
        }
        return all;
    }();
    return games;
}

} // namespace halfspace::fuzz
