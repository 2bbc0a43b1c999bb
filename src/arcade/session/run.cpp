#include "arcade/session/run.hpp"

#include "records/career/dailies.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace halfspace {
namespace {

RunPlan with_rivals_setup(RunPlan plan) {
    if (plan.rival || plan.cpu != nullptr) {
        plan.setup = plan.rival ? plan.rival->setup : plan.cpu->setup;
        plan.keep_seed = true;
    }
    return plan;
}

// Whether a plan is played under other rules than the session's.
bool has_own_rules(const RunPlan& plan) {
    return plan.rival || !plan.twists.empty();
}

// Such a plan's replay, before the first tick.
Replay opening_of(const Session& session, const RunPlan& plan) {
    const GameInfo& game = *plan.game;
    Replay replay{.game = std::string(game.name),
                  .setup = plan.setup,
                  .rules = plan.rival ? plan.rival->rules : rule_files(game, session.assets)};
    for (const std::string& name : plan.twists) {
        if (const Twist* const twist = session.career(game).find_twist(name)) {
            replay.rules[twist_path(name)] = twist->effect;
        }
    }
    return replay;
}

void serialize_set(Archive& archive, ChallengeSet& set) {
    auto bits = static_cast<std::uint32_t>(set.to_ulong());
    archive.bits(bits);
    set = bits;
}

} // namespace

std::unique_ptr<Game> start_game(const GameInfo& info, const Assets& assets, const Setup& setup) {
    std::unique_ptr<Game> game = info.create(assets);
    game->start(setup);
    if (game->status().level != setup.level) {
        throw std::runtime_error(std::string(info.name) + " has no level " +
                                 std::to_string(setup.level));
    }
    return game;
}

Run::Run(Session& session, const RunPlan& plan)
    : camera(*plan.game, plan.camera), session_(session), plan_(with_rivals_setup(plan)),
      game_(has_own_rules(plan) ? start_replay(info(), opening_of(session, plan_), session.assets)
                                : start_game(info(), session.assets, plan_.setup)),
      recorder_(*game_, info(), session.assets, plan_.setup), rewinder_(recorder_),
      day_(plan.day.value_or(session.today())) {
    constexpr std::size_t many_levels = 256;
    level_entries_.reserve(many_levels);
    if (has_own_rules(plan)) {
        recorder_.resume(*game_, opening_of(session, plan_));
        rules_ = session.editions.identify(info(), replay().rules);
    }
    if (plan.rival) {
        ghost_ = Ghost(info(), *plan.rival, session.assets);
        plan_.to_beat = plan.rival->end.status.score;
    } else if (plan.cpu != nullptr) {
        ghost_ = plan.cpu->ghost(info(), session.assets);
    }
    begin();
}

void Run::begin() {
    if (!plan_.keep_seed) {
        plan_.setup.seed = session_.new_seed();
    }
    // A daily run stays on its own day's board, even when it is retried after midnight.
    if (plan_.setup.seed != daily_seed(day_)) {
        day_ = session_.today();
    }
    rewinder_.start(plan_.setup);
    owed_ = 0;
    unseen_buttons_ = 0;
    rank_ = 0;
    recording_ = Recording::whole;
    ticks_since_autosave_ = 0;
    level_entries_.clear();
    attempt_ = session_.new_seed();
    practice_ =
        is_on_daily_board() && daily_is_spent(session_.boards(), info().name, day_, attempt_);
    tracker_.start(*game_, plan_.setup);
    gained_.reset();
    const Career& career = session_.career(info());
    for (std::size_t index = 0; index < career.challenges.size(); ++index) {
        undone_[index] = !career.mark(session_.boards().career, index).done;
    }
    choose_ghost();
    session_.mixer.play_tune("");
    session_.mixer.play("start");
}

// The best run that went through the place where this one starts.
void Run::choose_ghost() {
    const Scores& scores = session_.boards();
    Board rivals = board();
    std::vector<Score> top = scores.top(rivals);
    best_ = top.empty() ? 0 : (timed() ? top.front().ticks : top.front().points);
    if (plan_.rival || plan_.cpu != nullptr) {
        return;
    }
    if (rivals.assisted) {
        rivals.assisted = false;
        const std::vector<Score> whole_runs = scores.top(rivals);
        top.insert(top.end(), whole_runs.begin(), whole_runs.end());
    }
    if (std::none_of(top.begin(), top.end(),
                     [this](const Score& score) { return follow(score); })) {
        ghost_.reset();
        ghost_file_.clear();
    }
}

// Makes a score's run the ghost, if it can be raced.
bool Run::follow(const Score& score) {
    if (!score.replay.empty() && score.replay == ghost_file_) {
        return true;
    }
    const Setup& ours = plan_.setup;
    std::optional<Replay> best =
        score.progress.level >= ours.level ? session_.replay_of(score) : std::nullopt;
    if (!best || best->setup.level > ours.level ||
        ours.stage != (best->setup.level == ours.level ? best->setup.stage : 1)) {
        return false;
    }
    // An edition takes in earlier tunings, under which the ghost would fly through walls.
    if (best->rules != replay().rules &&
        session_.editions.identify(info(), best->rules).hash != rules_.hash) {
        return false;
    }
    try {
        ghost_ = Ghost(info(), std::move(*best), session_.assets);
    } catch (const std::runtime_error& error) {
        session_.warn(error.what());
        return false;
    }
    ghost_file_ = score.replay;
    return true;
}

Input with_options(Input input, const Settings& settings, const ControlScheme& scheme, int tick) {
    if (settings.auto_fire && scheme.has_gun && tick % 2 == 0) {
        input.set(Button::fire).set(Button::fire_2, scheme.second_player);
    }
    return settings.invert_y ? input.inverted() : input;
}

void Run::play(Input input) {
    if (++ticks_since_autosave_ >= ScoreBook::save_interval) {
        autosave();
    }
    const Settings& settings = session_.settings();
    unseen_buttons_ |= input.buttons;
    owed_ += settings.speed;
    if (owed_ < 100) {
        return;
    }
    owed_ -= 100;
    input.buttons = std::exchange(unseen_buttons_, 0);
    if (settings.speed < 100) {
        recorder_.mark_slowed();
    }
    const int level = game_->status().level;
    rewinder_.tick(with_options(input, settings, controls(), replay().ticks()));
    if (game_->status().level != level) {
        level_entries_.push_back(replay().ticks());
    }
    unsaved_ = true;
    follow_career();
    hear();
}

void Run::settle() {
    rewinder_.tick({});
    session_.mixer.set_paused(false);
    session_.mixer.follow(info().name, *game_);
}

void Run::hear() {
    session_.mixer.set_paused(false);
    session_.mixer.follow(info().name, *game_);
    float rumble = 0;
    for (const Cue& cue : game_->cues()) {
        rumble = std::max(rumble, cue.rumble * to_float(session_.settings().rumble) / 100);
    }
    if (rumble > 0) {
        session_.host.rumble(rumble);
    }
}

void Run::rewind(int ticks) {
    if (!recorded()) {
        return;
    }
    constexpr int ticks_a_sound = 60;
    const int before = replay().ticks();
    session_.mixer.set_paused(true);
    unsaved_ = rewinder_.rewind(ticks) > 0 || unsaved_;
    if (before / ticks_a_sound != replay().ticks() / ticks_a_sound) {
        session_.mixer.play("rewind");
    }
    std::erase_if(level_entries_, [this](int tick) { return tick > replay().ticks(); });
}

Board Run::board() const {
    Board board = board_of(replay(), day_, info().choices, rules_);
    board.assisted = assisted();
    return board;
}

Score Run::result() const {
    Score score{.board = board(), .points = replay().end.status.score};
    // A run from a save state may have had a board when it was played.
    const bool older_edition =
        !rules_.modded && rules_.edition < session_.editions.newest(info().name);
    if (const Outcome outcome = game_->outcome(); timed() && outcome.won) {
        score.ticks =
            std::clamp(outcome.ticks > 0 ? outcome.ticks : replay().ticks(), 1, max_replay_ticks);
        score.medal = outcome.medal;
    } else if (timed() || (terms().ranking == Ranking::none && !older_edition)) {
        score.points = 0;
    }
    return score;
}

Score Run::score() const {
    const Score merits = result();
    Score score = score_of(replay(), merits.board, session_.settings().initials, day_, attempt_);
    score.points = merits.points;
    score.ticks = merits.ticks;
    score.medal = merits.medal;
    if (!recorded()) {
        score.replay.clear();
    }
    return score;
}

// Under a mod every try counts, on the mod's own boards.
bool Run::is_on_daily_board() const {
    return plan_.setup.seed == daily_seed(day_) && !rules_.modded &&
           terms().ranking != Ranking::none;
}

void Run::follow_career() {
    if (replay().ticks() == 1 && is_on_daily_board() && !practice_) {
        session_.achieve({.dailies = {{std::string(info().name), {day_, attempt_}}}}, true);
    }
    if (!scored() || assisted() || rules_.modded || terms().ranking == Ranking::none ||
        rules_.edition != session_.editions.newest(info().name)) {
        return;
    }
    const auto [met, medal] = tracker_.tick(*game_);
    // A daily course is not the level of that number, and a twist changes what a time is worth.
    if (medal_rank(medal) > 0 && !plan_.setup.is_daily() && rules_.twists.empty()) {
        const std::pair place(std::string(info().name), std::max(game_->status().level, 1));
        session_.achieve({.medals = {{place, medal_rank(medal)}}}, true);
    }
    const std::vector<Challenge>& challenges = session_.career(info()).challenges;
    for (std::size_t index = 0; index < challenges.size(); ++index) {
        if (met[index] && undone_[index]) {
            gained_.set(index);
            session_.achieve(achievements(), true);
            session_.toasts.tell("CHALLENGE DONE: " + spaced(challenges[index].name));
            session_.mixer.play("challenge");
        }
    }
}

// How far the try came with each challenge, while it had no help.
Achievements Run::achievements() const {
    const Career& career = session_.career(info());
    Achievements all;
    for (std::size_t index = 0; index < career.challenges.size(); ++index) {
        if (tracker_.best(index) > 0 && undone_[index]) {
            all.challenges[{career.game, career.challenges[index].name}] = {
                tracker_.best(index),
                gained_[index] ? std::optional(session_.today()) : std::nullopt};
        }
    }
    return all;
}

bool Run::is_past_ending() const {
    const int last = game_->level_count();
    return game_->leg() == nullptr && replay().setup.level <= last && game_->status().level > last;
}

int Run::save() {
    if (!std::exchange(unsaved_, false) || !scored()) {
        return rank();
    }
    const Status status = game_->status();
    // A run that crashed some time after the ending has not beaten the level that it was on.
    const int last = game_->level_count();
    const bool won = is_won() && !timed() && (last == 0 || status.level <= last);
    session_.achieve(achievements(), false);
    rank_ = session_.add_score(score(), replay(), {won ? status.level + 1 : 1});
    for (std::size_t index = 0; won && index < info().choices.size(); ++index) {
        if (info().choices[index].terms_of(plan_.setup.chosen.at(index)).is_lesson) {
            session_.choose(info(), index, 0);
        }
    }
    try {
        if (recorded()) {
            session_.host.run_ended(replay());
        }
    } catch (const std::runtime_error& error) {
        session_.warn(error.what());
    }
    return rank_;
}

int Run::sign(std::string_view initials) {
    session_.set(&Settings::initials, to_initials(initials));
    // A save state may have brought a try that was saved on another machine.
    if (!unsaved_ && rank_ > 0 && !session_.scores.scores().contains(score())) {
        session_.scores.add(score(), replay());
    }
    if (save() > 0) {
        session_.rename(score(), initials);
    }
    return save();
}

void Run::autosave() {
    ticks_since_autosave_ = 0;
    if (unsaved_ && scored()) {
        session_.scores.achieve(achievements(), false);
        session_.scores.autosave(score(), replay());
    }
}

void Run::retry() {
    save();
    begin();
}

void Run::reload() {
    Replay renewed = replay();
    renewed.rules = rule_files(info(), session_.assets);
    for (const auto& [path, text] : replay().rules) {
        if (is_twist_path(path) && !session_.modded(info())) {
            renewed.rules[path] = text;
        }
    }
    if (renewed.rules == replay().rules || plan_.rival) {
        return;
    }
    const RuleSet renewed_rules = session_.editions.identify(info(), renewed.rules);
    const bool same_rules =
        renewed_rules.hash == rules_.hash && renewed_rules.modded == rules_.modded;
    if (!same_rules) {
        save();
    }
    rules_ = renewed_rules;
    const Status before = game_->status();
    const int available = rewindable();
    std::vector<std::uint8_t> snapshot;
    game_->save(snapshot);
    game_ = create_twisted(info(), renewed.rules, session_.assets);
    recorder_.resume(*game_, renewed);
    rewinder_.resume(-1, available);
    if (renewed.ticks() == 0) {
        begin();
    } else if (game_->load(snapshot)) {
        recording_ = same_rules ? recording_ : Recording::none;
    } else {
        restart_stage(before);
        recording_ = Recording::none;
    }
    if (!scored()) {
        ghost_.reset();
        ghost_file_.clear();
    }
}

// For a moment that the game cannot go on from. The score so far is saved.
void Run::restart_stage(const Status& from) {
    save();
    Setup here = plan_.setup;
    here.level = std::clamp(from.level, 1, max_start);
    here.stage = std::clamp(from.stage, 1, max_start);
    rewinder_.start(here);
    tracker_.resume(*game_, here);
    level_entries_.clear();
}

ControlScheme Run::controls() const {
    ControlScheme scheme = (game_->leg() != nullptr ? *game_->leg() : info()).controls;
    for (std::size_t index = 0; index < info().choices.size(); ++index) {
        if (info().choices[index].requirement == Requirement::second_player) {
            scheme.second_player = plan_.setup.chosen.at(index) != 0;
        }
    }
    return scheme;
}

void Run::draw(DrawList& list) {
    View view = camera.aim(session_.view());
    view.hud = session_.pages.top().shows_hud();
    view.hints = view.hints && session_.pages.top().has_scene();
    (timed() ? view.best_ticks : view.best_score) = best_;
    view.best_score = plan_.to_beat > 0 ? plan_.to_beat : view.best_score;
    for (const Furthest& place : session_.boards().reached) {
        if (place.game == info().name) {
            view.furthest = std::max(view.furthest, {place.progress.level, place.progress.stage});
        }
    }
    if (ghost_ && session_.settings().ghost && !session_.in_netplay()) {
        const int level = game_->status().level;
        const int entry = level_entries_.empty() ? 0 : level_entries_.back();
        view.ghost = ghost_->in_level(level, replay().ticks() - entry);
        view.ghost_before = ghost_->in_level(level, std::max(replay().ticks() - entry - 1, 0));
        view.ghost_split = ghost_->split(level, game_->status().stage);
        view.ghost_end = ghost_->end_in(level);
    }
    game_->render(list, view);
}

void Run::serialize(Archive& archive) {
    int available = rewindable();
    std::string ghost_file = ghost_file_;
    archive.number(recording_, Recording::none, Recording::partial);
    const std::vector<std::uint8_t> snapshot = serialize_snapshot(archive, *game_);
    // With room to spare, so that the replay stays where it is when a level is entered.
    constexpr std::size_t room = 2048;
    const auto serialize_try = [&](Archive& part) {
        part.number(available, 0, Rewinder::reach);
        part.flag(plan_.keep_seed);
        camera.serialize(part);
        serialize_date(part, day_);
        part.number(owed_, 0, 99);
        part.number(unseen_buttons_, 0, UINT16_MAX);
        part.flag(unsaved_);
        part.number(rank_, 0, board_size);
        part.number(attempt_, 0, INT32_MAX);
        part.number(best_, 0, INT32_MAX);
        std::size_t entries = level_entries_.size();
        part.number(entries, 0, max_replay_ticks);
        level_entries_.resize(entries);
        for (int& tick : level_entries_) {
            part.number(tick, 0, max_replay_ticks);
        }
        part.text(ghost_file);
        serialize_career(part);
    };
    archive.section(false, serialize_try, room);
    if (archive.loading()) {
        load_game(archive, snapshot, available);
        load_ghost(ghost_file);
        tracker_.resume(*game_, plan_.setup);
    } else {
        save_replay(archive, replay(), session_.replay_room);
    }
}

void Run::serialize_career(Archive& archive) {
    archive.flag(practice_);
    archive.number(plan_.to_beat, INT32_MIN, INT32_MAX);
    serialize_set(archive, undone_);
    serialize_set(archive, gained_);
    tracker_.serialize(archive);
    const std::vector<Rival>& rivals = session_.career(info()).rivals;
    // From 1, or 0 for none.
    std::size_t number =
        plan_.cpu == nullptr ? 0 : static_cast<std::size_t>(plan_.cpu - rivals.data()) + 1;
    archive.place(number, rivals.size() + 1);
    if (const Rival* const cpu = number == 0 ? nullptr : &rivals[number - 1]; cpu != plan_.cpu) {
        plan_.cpu = cpu;
        ghost_file_.clear();
        ghost_ = cpu == nullptr ? std::nullopt
                                : std::optional(cpu->ghost(info(), session_.assets.unmodded()));
    }
}

void Run::load_game(Archive& archive, std::span<const std::uint8_t> snapshot,
                    int rewindable_ticks) {
    Archive again = archive;
    LoadedReplay loaded = load_replay(archive, replay());
    // The beginning that the state had no room for may be in the run's last autosave.
    if (recorded() && !loaded.whole) {
        loaded = load_replay(again, session_.last_replay(info()).value_or(replay()));
        loaded.replay.game = info().name;
        loaded.shared_ticks = -1;
        recording_ = loaded.whole ? Recording::whole : Recording::partial;
    }
    if (loaded.replay.rules != replay().rules) {
        game_ = start_replay(info(), loaded.replay, session_.assets);
        rules_ = session_.editions.identify(info(), loaded.replay.rules);
    }
    plan_.setup = loaded.replay.setup;
    if (plan_.rival && plan_.rival->setup != plan_.setup) {
        plan_.rival.reset();
        ghost_.reset();
    }
    recorder_.resume(*game_, loaded.replay);
    rewinder_.resume(loaded.shared_ticks, rewindable_ticks);
    if (game_->load(snapshot)) {
        return;
    }
    // The snapshot of another version may not fit, but its replay leads to the same place.
    if (recorded()) {
        archive.require(!verify(*game_, replay()));
        return;
    }
    const Status end = replay().end.status;
    game_->start(plan_.setup);
    restart_stage(end);
    session_.load_notice = Label(rank() > 0 ? Label("SCORE ", end.score, " SAVED. ") : Label(),
                                 "THE STAGE BEGINS AGAIN");
    recording_ = Recording::whole;
    rank_ = 0;
    attempt_ = attempt_ % INT32_MAX + 1;
}

void Run::load_ghost(const std::string& file) {
    if (file == ghost_file_) {
        return;
    }
    ghost_.reset();
    ghost_file_.clear();
    // Only a name that the scores vouch for is opened.
    for (const Score& score : session_.boards().entries) {
        if (score.replay == file && score.board.game == info().name) {
            follow(score);
        }
    }
    ghost_file_ = file;
}

} // namespace halfspace
