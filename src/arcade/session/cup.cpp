#include "arcade/session/cup.hpp"

#include "arcade/ui/style.hpp"
#include "content/brand.hpp"
#include "content/error.hpp"
#include "game/rules.hpp"
#include "math/float_mode.hpp"
#include "math/hash.hpp"
#include "math/letters.hpp"
#include "world/snapshot.hpp"

#include <cmath>
#include <numeric>

namespace halfspace {
namespace {

constexpr std::string_view cup_file = "cup/rules.toml";

// In ticks: how long the standings show before each leg, and a wreck after one that ends early.
constexpr int standings_ticks = 4 * 60;
constexpr int wreck_ticks = 60;

struct CupRules {
    int leg_ticks = 120 * 60;
    /// What a leg pays for its game's par.
    int par_points = 10'000;
    /// By game. One that has none is paid its own score.
    std::map<std::string, int, std::less<>> pars{};

    // By the square root, so that being far better at one game does not settle the cup.
    [[nodiscard]] int points(std::string_view game, int score) const {
        const StandardFloatMode mode;
        const auto par = pars.find(game);
        const int earned = std::clamp(score, 0, Status::top_score);
        return par == pars.end()
                   ? earned
                   : std::min(round_to_int(to_float(par_points) *
                                           std::sqrt(to_float(earned) / to_float(par->second))),
                              Status::top_score);
    }
};

CupRules read_cup_rules(const Assets& assets) {
    CupRules rules;
    if (assets.contains(cup_file)) {
        read_toml(assets, cup_file, [&rules](const Toml& file) {
            rules.leg_ticks = read_ticks(file["seconds"], 1, 600);
            rules.par_points = file["points"].integer(1, 100'000);
            for (const Toml& par : file["par"].entries()) {
                rules.pars[par.key()] = par.integer(1, Status::top_score);
            }
        });
    }
    return rules;
}

// All that changes, besides the game of the present leg.
struct CupState {
    std::uint64_t seed = 1;
    Difficulty difficulty = Difficulty::normal;
    int leg = 0;
    /// Ticks of play in this leg; below 0 while the standings show.
    int clock = -standings_ticks;
    /// Ticks since its game was over.
    int wreck = 0;
    /// In the legs before.
    int deaths = 0;
    bool over = false;
    std::array<int, Cup::most_legs> points{};
};

// Only the game of the present leg is loaded: all of them would not fit a handheld's budget.
class CupGame final : public Game {
public:
    CupGame(std::span<const GameInfo> games, const Assets& assets)
        : games_(games), assets_(assets), rules_(read_cup_rules(assets)),
          style_(load_palette(assets)), game_(games.front().create(assets)) {}

    void start(const Setup& setup) override {
        state_ = {.seed = setup.seed, .difficulty = setup.difficulty, .leg = state_.leg};
        begin_leg(std::clamp(setup.level, 1, legs()) - 1);
    }

    void tick(const Input& input) override {
        heard_ = state_.clock >= 0 && (!state_.over || game_->status().over);
        if (heard_) {
            game_->tick(input);
        }
        if (state_.over || ++state_.clock <= 0) {
            return;
        }
        const Status now = game_->status();
        if (state_.wreck == 0) {
            state_.points[index()] = rules_.points(leg()->name, now.score);
        }
        state_.wreck += now.over ? 1 : 0;
        const bool time_up = state_.clock >= rules_.leg_ticks;
        if (state_.leg + 1 == legs()) {
            state_.over = time_up || now.over;
        } else if (time_up || state_.wreck > wreck_ticks) {
            state_.deaths += std::clamp(now.deaths, 0, Toml::limit);
            begin_leg(state_.leg + 1);
        }
    }

    [[nodiscard]] Input autopilot(const Skill& skill) const override {
        return in_play() ? game_->autopilot(skill) : Input{};
    }

    [[nodiscard]] Status status() const override {
        const Status now = game_->status();
        return {.score = std::min(std::accumulate(state_.points.begin(), state_.points.end(), 0),
                                  Status::top_score),
                .lives = now.lives,
                .level = state_.leg + 1,
                .deaths = state_.deaths + std::clamp(now.deaths, 0, Toml::limit),
                .over = state_.over};
    }

    [[nodiscard]] Outcome outcome() const override {
        Outcome outcome{Label("CUP COMPLETE"), state_.over};
        for (std::size_t each = 0; each < games_.size(); ++each) {
            outcome.add(games_[each].title, state_.points[each]);
        }
        return outcome;
    }

    [[nodiscard]] Ambience ambience() const override {
        return in_play() ? game_->ambience() : Ambience{};
    }

    [[nodiscard]] std::span<const Cue> cues() const override {
        return heard_ ? game_->cues() : std::span<const Cue>();
    }

    [[nodiscard]] const GameInfo* leg() const override { return &games_[index()]; }
    [[nodiscard]] int level_count() const override { return legs(); }
    [[nodiscard]] Marker player() const override { return game_->player(); }

    [[nodiscard]] std::uint64_t state_hash() const override {
        return hash_state(state_) ^ game_->state_hash();
    }

    // Unlike another game's, a snapshot has a size for each leg.
    void save(std::vector<std::uint8_t>& bytes) const override {
        game_->save(bytes);
        save_state(state_, tag_, own_bytes_);
        bytes.insert(bytes.end(), own_bytes_.begin(), own_bytes_.end());
    }

    [[nodiscard]] bool load(std::span<const std::uint8_t> bytes) override {
        save_state(state_, tag_, own_bytes_);
        CupState state;
        if (bytes.size() < own_bytes_.size() ||
            !load_state(state, tag_, bytes.last(own_bytes_.size())) || !accepts(state)) {
            return false;
        }
        std::unique_ptr<Game> other = state.leg == state_.leg ? nullptr : load_leg(state.leg);
        Game* const game = state.leg == state_.leg ? game_.get() : other.get();
        if (game == nullptr || !game->load(bytes.first(bytes.size() - own_bytes_.size()))) {
            return false;
        }
        if (other) {
            game_ = std::move(other);
        }
        state_ = state;
        return true;
    }

    void render(DrawList& list, const View& view) const override {
        View inner = view;
        inner.camera %= leg()->cameras.size();
        inner.previous_camera %= leg()->cameras.size();
        inner.hud = view.hud && state_.clock >= 0;
        inner.best_score = 0;
        inner.furthest = {1, 1};
        inner.ghost_split.reset();
        inner.ghost_end.reset();
        game_->render(list, inner);
        if (inner.hud) {
            draw_clock(list);
        } else if (view.hud) {
            draw_standings(list, view);
        }
    }

private:
    [[nodiscard]] int legs() const { return static_cast<int>(games_.size()); }
    [[nodiscard]] std::size_t index() const { return static_cast<std::size_t>(state_.leg); }
    [[nodiscard]] bool in_play() const { return state_.clock >= 0 && !state_.over; }

    [[nodiscard]] bool accepts(const CupState& state) const {
        const auto possible = [](int count) { return count >= 0 && count <= Status::top_score; };
        return state.leg >= 0 && state.leg < legs() && state.clock >= -standings_ticks &&
               state.clock <= rules_.leg_ticks && possible(state.wreck) && possible(state.deaths) &&
               std::all_of(state.points.begin(), state.points.end(), possible);
    }

    // Null if the rules that a replay has for it are wrong.
    [[nodiscard]] std::unique_ptr<Game> load_leg(int number) const {
        try {
            return games_[static_cast<std::size_t>(number)].create(assets_);
        } catch (const ContentError&) {
            return nullptr;
        }
    }

    void begin_leg(int number) {
        heard_ = false;
        if (number != state_.leg) {
            std::unique_ptr<Game> next = load_leg(number);
            if (!next) {
                state_.over = true;
                return;
            }
            game_ = std::move(next);
        }
        state_.leg = number;
        state_.clock = -standings_ticks;
        state_.wreck = 0;
        game_->start({.seed = state_.seed, .difficulty = state_.difficulty});
    }

    // In the first place down the right edge that the game's own text has left free.
    void draw_clock(DrawList& list) const {
        constexpr int last_seconds = 10 * 60;
        const int left = rules_.leg_ticks - state_.clock;
        const Label total("CUP ", status().score);
        const int width = std::max(list.font().width(total), 56) + 6;
        for (raster::Rect box{list.width() - width - 4, 44, width, 29}; box.y < list.height();
             box.y += text_pitch) {
            if (list.is_free({box.x - 2, box.y - 4, box.width + 4, box.height + 8})) {
                list.rect(box, with_alpha(style_.ink, 0.6F));
                list.text(box.x + width / 2, box.y + 3, clock_time(left + 59),
                          {left <= last_seconds ? style_.gold : white, Align::centre, 2});
                list.text(box.x + width / 2, box.y + 20, total, {style_.accent, Align::centre});
                return;
            }
        }
    }

    void draw_standings(DrawList& list, const View& view) const {
        constexpr int half_width = 84;
        const int pitch = legs() > 8 ? text_pitch : 12;
        const std::span<const std::string_view> all = leg()->how_to_play;
        const auto advice = all.first(std::min<std::size_t>(all.size(), 3));
        const int width = Style::card_width(list);
        const auto lines = [&](std::string_view text) {
            return count_lines(with_button_names(text, view.buttons), list.font(), width);
        };
        int height = (legs() + 1) * pitch + 12;
        for (const std::string_view text : advice) {
            height += lines(text) * text_pitch;
        }
        const raster::Rect inside =
            style_.card(list, Label(leg()->title, " IN ", (59 - state_.clock) / 60), width, height);
        const int middle = list.width() / 2;
        int y = inside.y + 3;
        const auto add_row = [&](std::string_view title, const Label& value, Color color) {
            list.text(middle - half_width, y, title, {color});
            list.text(middle + half_width, y, value, {color, Align::right});
            y += pitch;
        };
        for (std::size_t each = 0; each < games_.size(); ++each) {
            if (each == index()) {
                style_.row_plate(list, {middle - half_width - 6, y - 2, 2 * half_width + 12, 11},
                                 true);
            }
            add_row(games_[each].title,
                    each < index() ? Label(state_.points[each])
                                   : Label(each == index() ? "NEXT" : "-"),
                    each <= index() ? white : style_.faint);
        }
        add_row("TOTAL", Label(status().score), style_.gold);
        list.rect({inside.x, y, width, 1}, style_.frame);
        y += 6;
        for (const std::string_view text : advice) {
            draw_paragraph(list, y, width, with_button_names(text, view.buttons), style_.accent);
            y += lines(text) * text_pitch;
        }
    }

    std::span<const GameInfo> games_;
    Assets assets_;
    CupRules rules_;
    Style style_;
    std::unique_ptr<Game> game_;
    CupState state_;
    /// Whether the leg's game has played the last tick, so that its cues are fresh.
    bool heard_ = false;
    std::uint64_t tag_ = hash_text("cup 1");
    /// Room for the state's own part of a snapshot.
    mutable std::vector<std::uint8_t> own_bytes_;
};

} // namespace

Cup::Cup(std::span<const GameInfo> games) : games_(games), rule_files_{cup_file} {
    static constexpr std::array<std::string_view, 2> cameras{"usual", "other"};
    static constexpr std::array<std::string_view, 4> how_to_play{
        "TWO MINUTES OF EACH GAME", "ONE SEED, ONE TOTAL", "GAME OVER ENDS ONLY THAT GAME",
        "YOUR WORST GAME HAS MOST TO GIVE"};
    const std::span<const GameInfo> legs = games.first(std::min(games.size(), most_legs));
    for (const GameInfo& game : legs) {
        rule_files_.insert(rule_files_.end(), game.rule_files.begin(), game.rule_files.end());
        titles_.push_back(game.title);
    }
    for (const char letter : std::string(brand().title) + " cup") {
        title_ += capital_letter(letter);
    }
    info_ = {.name = name,
             .title = title_,
             .summary = "Two minutes of each game, on one seed, for one total.",
             .cameras = cameras,
             .how_to_play = how_to_play,
             .rule_files = rule_files_,
             .create = [legs](const Assets& assets) -> std::unique_ptr<Game> {
                 return std::make_unique<CupGame>(legs, assets);
             },
             .levels = titles_};
}

void check_cup_rules(const Assets& assets) {
    static_cast<void>(read_cup_rules(assets));
}

const GameInfo* Cup::find(std::string_view game) const {
    const GameInfo* found =
        first_where(games_, [game](const GameInfo& each) { return each.name == game; });
    return found == nullptr && game == name ? &info_ : found;
}

} // namespace halfspace
