#include "arcade/session/session.hpp"

#include "content/compression.hpp"
#include "math/hash.hpp"
#include "records/replay/replay_file.hpp"
#include "records/settings/settings_store.hpp"

#include <utility>

namespace halfspace {
namespace {

// An hour, in ticks.
constexpr int longest_idle = 60 * 60 * 60;

// The most text of scores that a save state carries: about five thousand of them.
constexpr std::size_t max_boards_size = std::size_t{1} << 20;

#define HALFSPACE_PAGE_MAKER_NAME(name) make_##name##_page,
constexpr std::array page_makers{HALFSPACE_PAGES(HALFSPACE_PAGE_MAKER_NAME)};

std::string sound_text(const Assets& assets) {
    std::string text;
    for (const std::string& path : assets.paths("audio/")) {
        text += path + assets.text(path);
    }
    return text;
}

} // namespace

Session::Session(std::span<const GameInfo> all, Assets content, Storage& files, Host machine)
    : games(all), assets(std::move(content)), storage(files), host(std::move(machine)),
      style(load_palette(assets)), mixer(assets),
      scores(storage, [this](const std::string& message) { warn(message); }),
      store_(
          storage, [this](const std::string& message) { warn(message); }, host.defaults),
      seeds_{host.new_seed()} {
    assets.share_loads();
    scores.use_editions(editions, games);
    tag_games();
    follow_settings();
    show_own_boards();
}

std::unique_ptr<Page> Session::make_page(const PageData& data) {
    return page_makers[static_cast<std::size_t>(data.kind)](*this, data);
}

void Session::open(PageKind kind, const PageData::Fields& fields, std::string text, int row) {
    open({kind, pages.top().data().game, fields, std::move(text), row});
}

void Session::open_title(const GameInfo& game) {
    pages.close_all();
    open({PageKind::title, &game});
}

const GameInfo& Session::last_game() const {
    const GameInfo* const game = find_game(settings().last_game);
    return game != nullptr && game != &cup.info() ? *game : games.front();
}

void Session::set_content(Assets content) {
    // A new mixer starts the tune again, which an edit to a level should not.
    if (sound_text(content) != sound_text(assets)) {
        mixer = Mixer(content);
        follow_settings();
    }
    assets = std::move(content);
    assets.share_loads();
    style = Style(load_palette(assets));
    font_hash = hash_text(assets.text("font.toml"));
    tag_games();
    invalidate();
}

const RuleSet& Session::rules(const GameInfo& game) const {
    if (!rules_.contains(game.name)) {
        rules_[game.name] = editions.identify(game, rule_files(game, assets));
    }
    return rules_.at(game.name);
}

const Career& Session::career(const GameInfo& game) const {
    if (!careers_.contains(game.name)) {
        careers_.try_emplace(game.name, game, assets.unmodded());
    }
    return careers_.at(game.name);
}

void Session::tag_games() {
    rules_.clear();
    levels_[Cup::name] = cup.info().level_names(assets);
    for (const GameInfo& game : games) {
        levels_[game.name] = game.level_names(assets);
    }
}

void Session::apply(const Settings& settings) {
    store_.set(settings);
    settings_text_.clear();
    follow_settings();
}

void Session::refresh() {
    store_.refresh();
    settings_text_.clear();
    follow_settings();
    refresh_boards();
}

void Session::serialize(Archive& archive) {
    if (settings_text_.empty()) {
        settings_text_ = to_text(settings());
    }
    std::string text = settings_text_;
    archive.text(text);
    if (text != settings_text_) {
        Settings loaded;
        settings_format(loaded).read(Toml::parse(text, "settings"));
        store_.adopt(loaded);
        settings_text_ = text;
    }
    archive.bits(seeds_.state);
    archive.number(idle_ticks, 0, longest_idle);
    input.serialize(archive);
    toasts.serialize(archive);
    if (!load_notice.empty()) {
        toasts.warn(std::exchange(load_notice, ""));
    }
    if (archive.loading()) {
        follow_settings();
    }
}

void Session::serialize_boards(Archive& archive, StateUse use) {
    if (!archive.loading() && use == StateUse::netplay && !in_netplay()) {
        boards_from_ = boards_from_.value_or(folder_id());
        netplay_day_ = host.today();
    }
    if (packed_boards_.empty()) {
        std::string text = to_text(boards_);
        text = text.size() <= max_boards_size ? text : to_text(Scores{});
        ByteWriter packed;
        packed.put(text.size(), 4);
        packed.append(deflated(text));
        packed_boards_ = packed.bytes();
    }
    std::uint64_t from = boards_from_.value_or(folder_id());
    std::string day = netplay_day_ ? to_text(*netplay_day_) : "";
    std::string packed = packed_boards_;
    archive.bits(from);
    archive.text(day);
    archive.text(packed);
    if (!archive.loading()) {
        return;
    }
    netplay_day_ = use == StateUse::player ? std::nullopt : parse_date(day);
    if (use == StateUse::netplay && !netplay_day_) {
        netplay_day_ = host.today();
    }
    if (use == StateUse::player || packed.empty() || (from == folder_id() && !in_netplay())) {
        if (std::exchange(boards_from_, std::nullopt)) {
            show_own_boards();
        }
        return;
    }
    if (packed != packed_boards_) {
        ByteReader in(packed);
        const auto size = static_cast<std::size_t>(in.get(4));
        archive.require(size <= max_boards_size);
        const std::string text = inflated(in.take(in.left()), size).value_or("");
        scores_format(boards_).read(Toml::parse(text, "scores"));
        packed_boards_ = packed;
    }
    boards_from_ = from;
}

// Tells the states that this data folder's arcade has saved from those of others.
std::uint64_t Session::folder_id() {
    constexpr const char* file = "folder-id.txt";
    if (folder_id_ == 0) {
        std::string text = to_hex(hash_text(to_text(scores.scores())) ^ host.new_seed()) + "\n";
        try {
            if (std::optional<std::string> stored = storage.read(file)) {
                text = std::move(*stored);
            } else {
                storage.write(file, text);
            }
        } catch (const std::runtime_error& error) {
            host.log(error.what());
        }
        folder_id_ = hash_text(text.substr(0, 16)) | 1;
    }
    return folder_id_;
}

void Session::show_own_boards() {
    if (!boards_from_ && boards_ != scores.scores()) {
        boards_ = scores.scores();
        packed_boards_.clear();
    }
}

void Session::refresh_boards() {
    scores.refresh();
    show_own_boards();
}

Board Session::board(const GameInfo& game, const Chosen& chosen, int level,
                     std::vector<std::string> twists) const {
    RuleSet twisted = rules(game);
    twisted.twists = std::move(twists);
    std::sort(twisted.twists.begin(), twisted.twists.end());
    return {.game = std::string(game.name),
            .difficulty = difficulty(game),
            .variant = variant_of(game.choices, chosen, twisted.tag(), level),
            .edition = modded(game) ? 0 : rules(game).edition};
}

int Session::add_score(const Score& score, const Replay& replay, Progress opened) {
    const Board& board = score.board;
    scores.unlock({board.game, board.difficulty, opened, board.variant});
    const int place = scores.add(score, replay);
    show_own_boards();
    if (!boards_from_) {
        return place;
    }
    Score latest = score;
    latest.latest = true;
    const int place_shown = boards_.rank(board, score.merit(), score.attempt);
    boards_.enter(latest);
    for (const Progress reached : {score.progress, opened}) {
        boards_.reach({board.game, board.difficulty, reached, board.variant});
    }
    packed_boards_.clear();
    return place_shown;
}

void Session::achieve(const Achievements& more, bool at_once) {
    scores.achieve(more, at_once);
    boards_.career.merge(more);
    packed_boards_.clear();
}

void Session::rename(const Score& score, std::string_view initials) {
    scores.rename(score, initials);
    boards_.rename(score, initials);
    show_own_boards();
    packed_boards_.clear();
}

std::optional<Replay> Session::replay_of(const Score& score) {
    const bool here = !in_netplay() && !score.replay.empty() && scores.scores().contains(score);
    return here ? scores.replay(score) : std::nullopt;
}

std::optional<Replay> Session::last_replay(const GameInfo& game) {
    return in_netplay() ? std::nullopt : scores.last_replay(game.name);
}

bool Session::offers(const Choice& choice) const {
    return choice.requirement == Requirement::none || input.devices().in_use != Device::touch;
}

bool Session::has_opened(const GameInfo& game, const Choice& choice, std::size_t value) const {
    return choice.terms_of(value).level <= furthest_level(game);
}

int Session::furthest_level(const GameInfo& game) const {
    const std::string mod = rules(game).mod_tag();
    int level = 1;
    for (const Furthest& place : boards_.reached) {
        if (place.game == game.name && mod_of(place.variant) == mod) {
            level = std::max(level, place.progress.level);
        }
    }
    return level;
}

Chosen Session::preferred(const GameInfo& game) const {
    Chosen chosen = remembered(settings(), game);
    const bool is_new =
        !settings().choices.contains(std::string(game.name)) && furthest_level(game) == 1 &&
        std::none_of(boards_.entries.begin(), boards_.entries.end(),
                     [&](const Score& score) { return score.board.game == game.name; });
    for (std::size_t index = 0; is_new && index < game.choices.size(); ++index) {
        for (std::size_t value = 0; value < game.choices[index].terms.size(); ++value) {
            if (game.choices[index].terms[value].is_lesson) {
                chosen[index] = static_cast<std::uint8_t>(value);
            }
        }
    }
    return chosen;
}

void Session::choose(const GameInfo& game, std::size_t choice, std::size_t value) {
    Chosen chosen = preferred(game);
    chosen.at(choice) = static_cast<std::uint8_t>(value);
    remember(&Settings::choices, game, to_text(game.choices, chosen));
}

void Session::remember(std::map<std::string, std::string> Settings::* member, const GameInfo& game,
                       std::string text) {
    Settings changed = settings();
    (changed.*member)[std::string(game.name)] = std::move(text);
    apply(changed);
}

Chosen Session::chosen(const GameInfo& game) const {
    Chosen chosen = preferred(game);
    for (std::size_t index = 0; index < game.choices.size(); ++index) {
        const Choice& choice = game.choices[index];
        chosen[index] =
            offers(choice) && has_opened(game, choice, chosen[index]) ? chosen[index] : 0;
    }
    return chosen;
}

std::uint32_t Session::new_seed() {
    Setup setup;
    do {
        setup.seed = static_cast<std::uint32_t>(seeds_.below(INT32_MAX)) + 1;
    } while (setup.is_daily());
    return static_cast<std::uint32_t>(setup.seed);
}

bool Session::offers(Option option) const {
    const bool useless = option >= Option::resolution
                             ? !host.has_window
                             : input.devices().in_use == Device::touch ||
                                   (option == Option::keyboard && !host.has_keyboard);
    return !useless && !host.hidden_options.contains(option);
}

void Session::save_replay(const Replay& replay) {
    try {
        toasts.tell("SAVED " + host.save_replay(replay_name(replay), encode_replay(replay)));
    } catch (const std::runtime_error& error) {
        warn(std::string("the replay is not saved: ") + error.what());
    }
}

void Session::warn(const std::string& message) {
    toasts.warn(message);
    host.log(message);
}

void Session::read(const Devices& devices) {
    const bool was_touched = input.touched();
    const bool other_device = devices.in_use != input.devices().in_use;
    const bool playing = pages.top().is_played();
    input.read(touch_pads.read(pointer.read(devices, playing), playing), settings());
    if (input.any_press() && !devices.mouse.back) {
        pointer.deactivate();
    }
    idle_ticks = input.touched() ? 0 : std::min(idle_ticks + 1, longest_idle);
    // Any press may be the first on a new keyboard layout.
    if (other_device || input.any_press()) {
        name_controls();
    }
    if (other_device || was_touched || input.touched()) {
        invalidate();
    }
}

Label Session::name(Device device, int code) const {
    if (const char label = device == Device::keyboard ? host.key_label(code) : char{0};
        label != 0) {
        return Label(std::string_view(&label, 1));
    }
    const std::vector<std::string>& all = device == Device::keyboard ? key_names() : pad_names();
    const std::string_view whole = all.at(static_cast<std::size_t>(code));
    if (whole == "escape") {
        return Label("ESC");
    }
    // "left shoulder" and "keypad multiply" are too long for a small screen.
    if (whole.starts_with("keypad ")) {
        return Label("kp", whole.substr(whole.find(' ')));
    }
    const bool sided = whole.starts_with("left ") || whole.starts_with("right ");
    return sided ? Label(whole.substr(0, 1), whole.substr(whole.find(' '))) : Label(whole);
}

std::string_view Session::name(Control control) const {
    return names_[static_cast<std::size_t>(control)];
}

Label Session::name(Move move) const {
    if (pointer.in_use() && move >= Move::confirm) {
        return Label(move == Move::confirm ? "CLICK" : "RIGHT CLICK");
    }
    return name(input.devices().in_use, input.code_of(move, settings()));
}

View Session::view() const {
    View view{.hints = settings().hints,
              .reduce_flashing = settings().reduce_flashing,
              .reduce_shake = settings().reduce_shake};
    auto& buttons = view.buttons.names;
    for (std::size_t button = 0; button < buttons.size(); ++button) {
        buttons[button] = name(control_of(static_cast<Button>(button)));
    }
    return view;
}

void Session::follow_settings() {
    name_controls();
    invalidate();
    const float master = to_float(settings().master_volume) / 100;
    mixer.set_volumes(master * to_float(settings().music_volume) / 100,
                      master * to_float(settings().effects_volume) / 100);
}

void Session::name_controls() {
    const Device in_use = input.devices().in_use;
    names_.assign(control_names.size(), Label(no_button));
    for (std::size_t control = 0; control < control_names.size(); ++control) {
        if (in_use == Device::touch && control >= button_count) {
            // A touch screen's other three buttons say what they do.
            const bool exists = control <= static_cast<std::size_t>(Control::pause);
            names_[control] = Label(exists ? control_names[control] : no_button);
            continue;
        }
        const bool second = control >= pad_control_count;
        const Device device =
            !second ? in_use : (host.has_keyboard ? input.second_device() : Device::pad);
        const std::vector<int>& codes =
            device == Device::keyboard ? settings().keys.codes[control]
                                       : input.pad_bindings(settings())
                                             .codes[second ? control - pad_control_count : control];
        if (!codes.empty()) {
            names_[control] = name(device, codes.front());
        }
    }
    if (settings().invert_y) {
        std::swap(names_[static_cast<std::size_t>(Control::up)],
                  names_[static_cast<std::size_t>(Control::down)]);
    }
}

Chosen remembered(const Settings& settings, const GameInfo& game) {
    const auto found = settings.choices.find(std::string(game.name));
    return found == settings.choices.end() ? Chosen{} : parse_chosen(game.choices, found->second);
}

Label Session::place_name(const GameInfo& game, Progress place) const {
    const std::vector<std::string>& names = levels(game);
    const auto level = static_cast<std::size_t>(place.level) - 1;
    const auto stage = static_cast<std::size_t>(place.stage) - 1;
    if (level < names.size() && (stage == 0 || stage >= game.stages.size())) {
        return Label(place.level, " ", names[level]);
    }
    return stage < game.stages.size()
               ? Label(place.level, "-", place.stage, " ", game.stages[stage])
               : Label("LEVEL ", place.level);
}

} // namespace halfspace
