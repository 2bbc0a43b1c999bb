#include "arcade/pages/pages.hpp"
#include "arcade/ui/menu.hpp"
#include "game/game.hpp"

namespace halfspace {
namespace {

// A line of advice, and beside each of its characters whether that is part of a button's name.
struct Advice {
    Label text;
    Label marks;
    Color color;
};

constexpr char key_mark = '\1';

// As many marks as a name has characters.
std::string_view marks_for(std::string_view name) {
    static constexpr auto marks = [] {
        std::array<char, 32> all{};
        std::fill(all.begin(), all.end(), key_mark);
        return all;
    }();
    return {marks.data(), std::min(name.size(), marks.size())};
}

// Names such as "UP" and "V" read as words, unless they are drawn as keys.
int draw_advice(DrawList& list, const Style& style, int y, int width, const Advice& advice) {
    constexpr int rim = 2;
    const Font& font = list.font();
    const std::string_view whole = advice.text;
    for (std::string_view rest = whole; !rest.empty(); y += text_pitch) {
        std::string_view marks = std::string_view(advice.marks).substr(whole.size() - rest.size());
        std::string_view line = take_line(rest, font, width);
        int line_width = font.width(line);
        for (std::size_t at = 0; at < line.size(); ++at) {
            const bool starts_key = marks[at] == key_mark && (at == 0 || marks[at - 1] != key_mark);
            line_width += starts_key ? 2 * rim : 0;
        }
        for (int x = (list.width() - line_width) / 2; !line.empty();) {
            const bool key = marks.front() == key_mark;
            const std::string_view part =
                line.substr(0, key ? marks.find_first_not_of(key_mark) : marks.find(key_mark));
            if (key) {
                list.rect({x, y - rim, font.width(part) + 2 * rim, font.height() + 2 * rim},
                          style.frame);
            }
            list.text(x + (key ? rim : 0), y, part, {key ? style.gold : advice.color});
            x += font.width(part) + 1 + (key ? 2 * rim : 0);
            line.remove_prefix(part.size());
            marks.remove_prefix(part.size());
        }
    }
    return y;
}

// A game's lines on how to play, above a menu.
class HelpPage : public MenuPage {
public:
    HelpPage(Cabinet& cabinet, const PageId& id, std::string heading)
        : MenuPage(cabinet, id, std::move(heading), {{"BACK", [this] { cabinet_.pages.close(); }}}),
          game_(*id.game) {}

    void draw(DrawList& list) const override {
        const Style& style = cabinet_.style;
        const int width = Style::card_width(list) + (list.width() >= 400 ? 70 : 0);
        int text_height = 0;
        each_line([&](const Advice& advice) {
            text_height += count_lines(advice.text, list.font(), width) * text_pitch;
        });
        const int lines = static_cast<int>(game_.how_to_play.size()) + 2;
        // A long menu scrolls, so that the advice is never cut.
        const int pitch = Style::row_pitch(list);
        const int rows_height =
            std::min(menu_.height(list),
                     std::max((Style::card_room(list) - text_height - 8) / pitch, 2) * pitch);
        const int rest = rows_height + 8;
        const int gap = std::clamp((Style::card_room(list) - text_height - rest) / lines, 0, 5);
        const raster::Rect inside =
            style.card(list, heading_, width, text_height + gap * lines + rest);
        int y = inside.y + 2;
        each_line(
            [&](const Advice& advice) { y = draw_advice(list, style, y, width, advice) + gap; });
        list.rect({inside.x, y + 1, width, 1}, style.frame);
        const int narrow = std::min(width, 230);
        menu_.draw(list, cabinet_, {(list.width() - narrow) / 2, y + 6, narrow, rows_height});
        draw_footer(list);
    }

protected:
    const GameInfo& game_;

private:
    template <class Take>
    void each_line(Take take) const {
        const ButtonNames buttons = cabinet_.view().buttons;
        ButtonNames marks;
        std::transform(buttons.names.begin(), buttons.names.end(), marks.names.begin(), marks_for);
        for (const std::string_view line : game_.how_to_play) {
            take({with_button_names(line, buttons), with_button_names(line, marks), white});
        }
        const auto take_own = [&](auto line) {
            take({line([this](Control control) { return cabinet_.name(control); }),
                  line([this](Control control) { return marks_for(cabinet_.name(control)); }),
                  cabinet_.style.accent});
        };
        take_own([](auto name) {
            return Label(name(Control::camera), " CAMERA   HOLD ", name(Control::rewind),
                         " REWIND");
        });
        take_own([](auto name) {
            return Label(name(Control::pause), " PAUSE, OR HOLD ", name(Control::fire), " + ",
                         name(Control::action));
        });
    }
};

class ReadyPage final : public HelpPage {
public:
    ReadyPage(Cabinet& cabinet, const GameInfo& game, Mode mode)
        : HelpPage(cabinet, {PageKind::ready, &game, static_cast<int>(mode)},
                   std::string(game.title)),
          mode_(mode), day_(cabinet.host.today()) {
        menu_.rows = {{"START", [this] { start(); }},
                      choice_row(cabinet, "DIFFICULTY", &Settings::difficulty, difficulty_names)};
        for (std::size_t index = 0; index < game.choices.size(); ++index) {
            menu_.rows.push_back(row_of_choice(index));
        }
        if (mode == Mode::daily) {
            heading_ = "DAILY " + to_text(day_);
        } else if (mode == Mode::practice) {
            heading_ = practice_name(game);
            menu_.rows.push_back(
                {.label = "FROM",
                 .choose = [this] { start(); },
                 .value = [this] { return place_name(game_, {setup().level, setup().stage}); },
                 .change = [this](int step) { stage_ = step_round(stage(), step, reached()); }});
            stage_ = reached() - 1;
            menu_.chosen = menu_.rows.size() - 1;
        }
    }

    void keep(Archive& archive) override {
        HelpPage::keep(archive);
        keep_heading(archive);
        keep_date(archive, day_);
        archive.number(stage_, 0, INT32_MAX);
    }

private:
    [[nodiscard]] Chosen chosen() const { return remembered(cabinet_.settings(), game_); }

    [[nodiscard]] Row row_of_choice(std::size_t index) {
        const Choice& choice = game_.choices[index];
        const auto change = [this, index, &choice](int step) {
            Chosen now = chosen();
            now[index] =
                static_cast<std::uint8_t>(step_round(now[index], step, choice.values.size()));
            Settings settings = cabinet_.settings();
            settings.choices[std::string(game_.name)] = to_text(game_.choices, now);
            cabinet_.apply(settings);
        };
        return {.label = std::string(choice.name),
                .choose = [change] { change(1); },
                .value = [this, index, &choice] { return Label(choice.values[chosen()[index]]); },
                .change = change};
    }

    [[nodiscard]] std::size_t stages_a_level() const {
        return std::max<std::size_t>(game_.stages.size(), 1);
    }

    // Stages are counted from 0, on through all levels.
    [[nodiscard]] std::size_t reached() const {
        const Progress furthest = cabinet_.scores.scores().furthest(
            game_.name, cabinet_.settings().difficulty, cabinet_.variant(game_, chosen()));
        const std::size_t levels = game_.levels.empty() ? max_start : game_.levels.size();
        const std::size_t whole_levels =
            std::min(static_cast<std::size_t>(furthest.level - 1), levels);
        return std::min(whole_levels * stages_a_level() +
                            std::min(static_cast<std::size_t>(furthest.stage), stages_a_level()),
                        levels * stages_a_level());
    }

    [[nodiscard]] std::size_t stage() const { return std::min(stage_, reached() - 1); }

    [[nodiscard]] Setup setup() const {
        return {.seed = daily_seed(day_),
                .level = static_cast<int>(stage() / stages_a_level()) + 1,
                .difficulty = cabinet_.settings().difficulty,
                .stage = static_cast<int>(stage() % stages_a_level()) + 1,
                .chosen = chosen()};
    }

    void start() {
        cabinet_.pages.close();
        try {
            open_play(
                cabinet_,
                {.game = &game_, .setup = setup(), .keep_seed = mode_ == Mode::daily, .day = day_});
        } catch (const std::runtime_error& error) {
            cabinet_.warn(error.what());
        }
    }

    Mode mode_;
    Date day_;
    std::size_t stage_ = 0;
};

} // namespace

std::string practice_name(const GameInfo& game) {
    return game.levels.empty() ? "PRACTICE" : "LEVEL SELECT";
}

void open_ready(Cabinet& cabinet, const GameInfo& game, Mode mode) {
    cabinet.pages.open(std::make_unique<ReadyPage>(cabinet, game, mode));
}

void open_help(Cabinet& cabinet, const GameInfo& game) {
    cabinet.pages.open(
        std::make_unique<HelpPage>(cabinet, PageId{PageKind::help, &game}, "HOW TO PLAY"));
}

std::unique_ptr<Page> remake_ready(Cabinet& cabinet, const PageId& id) {
    if (id.kind == PageKind::help) {
        return std::make_unique<HelpPage>(cabinet, id, "HOW TO PLAY");
    }
    return id.variant <= static_cast<int>(Mode::practice)
               ? std::make_unique<ReadyPage>(cabinet, *id.game, static_cast<Mode>(id.variant))
               : nullptr;
}

} // namespace halfspace
