#include "records/career/twists.hpp"

#include "content/error.hpp"
#include "content/text/toml.hpp"
#include "content/text/toml_edit.hpp"
#include "draw/draw_list.hpp"

namespace halfspace {
namespace {

constexpr std::string_view twists_folder = "twists/";

// What a twist does to a game from the outside.
struct Handling {
    bool mirror = false;
    bool double_speed = false;
    bool one_life = false;
    bool operator==(const Handling&) const = default;
};

Input mirrored(Input input) {
    for (const auto& [one, other] :
         {std::pair(Button::left, Button::right), std::pair(Button::turn_left, Button::turn_right),
          std::pair(Button::left_2, Button::right_2)}) {
        const bool held = input.held(one);
        input.set(one, input.held(other)).set(other, held);
    }
    input.x = static_cast<std::int8_t>(-input.x);
    return input;
}

// It has no state of its own, so its snapshots and hashes are the inner game's.
class TwistedGame final : public Game {
public:
    TwistedGame(std::unique_ptr<Game> game, Handling handling)
        : game_(std::move(game)), handling_(handling) {}

    void start(const Setup& setup) override {
        game_->start(setup);
        cue_count_ = 0;
    }

    void tick(const Input& input) override {
        cue_count_ = 0;
        step(input);
        if (handling_.double_speed && !status().over) {
            step(input);
        }
    }

    [[nodiscard]] Input autopilot(const Skill& skill) const override {
        std::vector<Input> pending;
        for (const Input& input : skill.pending) {
            pending.insert(pending.end(), handling_.double_speed ? 2 : 1, turned(input));
        }
        return turned(game_->autopilot({skill.for_score, pending, skill.error}));
    }

    [[nodiscard]] Status status() const override {
        Status status = game_->status();
        if (handling_.one_life && status.deaths > 0) {
            status.lives = 0;
            status.over = true;
        }
        return status;
    }

    [[nodiscard]] bool load(std::span<const std::uint8_t> bytes) override {
        const bool loaded = game_->load(bytes);
        cue_count_ = loaded ? 0 : cue_count_;
        return loaded;
    }

    void render(DrawList& list, const View& view) const override {
        list.set_mirrored(handling_.mirror);
        game_->render(list, view);
        list.set_mirrored(false);
    }

    [[nodiscard]] std::span<const Cue> cues() const override { return {cues_.data(), cue_count_}; }
    [[nodiscard]] Outcome outcome() const override { return game_->outcome(); }
    [[nodiscard]] std::string_view medal() const override { return game_->medal(); }
    [[nodiscard]] const GameInfo* leg() const override { return game_->leg(); }
    [[nodiscard]] int level_count() const override { return game_->level_count(); }
    [[nodiscard]] Marker player() const override { return game_->player(); }
    [[nodiscard]] Ambience ambience() const override { return game_->ambience(); }
    [[nodiscard]] std::uint64_t state_hash() const override { return game_->state_hash(); }
    void save(std::vector<std::uint8_t>& bytes) const override { game_->save(bytes); }

private:
    [[nodiscard]] Input turned(const Input& input) const {
        return handling_.mirror ? mirrored(input) : input;
    }

    void step(const Input& input) {
        game_->tick(turned(input));
        for (Cue cue : game_->cues()) {
            cue.pan = handling_.mirror ? -cue.pan : cue.pan;
            if (cue_count_ < cues_.size()) {
                cues_[cue_count_++] = cue;
            }
        }
    }

    std::unique_ptr<Game> game_;
    Handling handling_;
    std::array<Cue, 32> cues_{};
    std::size_t cue_count_ = 0;
};

} // namespace

std::vector<Twist> load_twists(const Assets& assets, std::string_view game) {
    const std::string path = std::string(career_folder).append(game) + "/twists.toml";
    std::vector<Twist> twists;
    if (!assets.contains(path)) {
        return twists;
    }
    const std::string text = assets.text(path);
    const std::vector<Toml> entries = Toml::parse(text, path).entries();
    TomlNode tree = parse_toml_tree(text, path);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Toml& entry = entries[index];
        if (!entry["effect"].is_table()) {
            entry["effect"].fail("must be a table");
        }
        const auto kind =
            entry["kind"].choice<Twist::Kind>({twist_kind_names.begin(), twist_kind_names.end()});
        twists.push_back({tree.children[index].key, kind, read_caption(entry["hint"]),
                          entry["needs"].integer(0, 99),
                          entry["daily"].flag_or(kind == Twist::Kind::mutator),
                          to_text(*tree.children[index].find("effect"))});
    }
    return twists;
}

std::string twist_path(std::string_view name) {
    return std::string(twists_folder).append(name) + ".toml";
}

bool is_twist_path(std::string_view path) {
    return path.starts_with(twists_folder);
}

std::unique_ptr<Game> create_twisted(const GameInfo& info, const RuleFiles& files, Assets assets) {
    Handling handling;
    std::size_t count = 0;
    for (const auto& [path, text] : files) {
        if (!is_twist_path(path)) {
            continue;
        }
        if (++count > twist_kind_names.size()) {
            throw ContentError(path, 0, "a run has at most one craft and one mutator");
        }
        const Toml flags = Toml::parse(text, path);
        handling = {flags["mirror"].flag_or(handling.mirror),
                    flags["double_speed"].flag_or(handling.double_speed),
                    flags["one_life"].flag_or(handling.one_life)};
        for (const TomlNode& keys : parse_toml_tree(text, path).children) {
            if (keys.is_table() && is_rule_file(info, keys.key)) {
                assets.set_from_mod(keys.key, to_text(keys), Merge::keys);
            }
        }
    }
    std::unique_ptr<Game> game = info.create(assets);
    if (handling != Handling{}) {
        game = std::make_unique<TwistedGame>(std::move(game), handling);
    }
    return game;
}

} // namespace halfspace
