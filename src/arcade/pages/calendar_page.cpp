// The calendar of daily runs: a month of days, each with a mark for every game that was played.
#include "arcade/ui/menu.hpp"
#include "records/career/dailies.hpp"

namespace halfspace {
namespace {

constexpr int days_a_week = 7;
constexpr int most_weeks = 6;

class CalendarPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

    void draw(DrawList& list) override {
        constexpr int head = 25;
        const Style& style = session_.style;
        const Calendar calendar(session_.boards());
        const int width = Style::card_width(list);
        const int pitch = row_pitch(list);
        const int cell = std::min((style.card_room(list) - head - pitch - 3) / most_weeks, 26);
        const int grid = head + most_weeks * cell + 3;
        const raster::Rect inside = style.card(list, heading(), width, grid + pitch);
        list.text(inside.x + 2, inside.y + 1, Label("STREAK ", calendar.streak(session_.today())),
                  {style.gold});
        list.text(inside.x + width - 2, inside.y + 1, Label("LONGEST ", calendar.longest_streak()),
                  {style.accent, Align::right});

        const int across = width / days_a_week;
        const int left = inside.x + (width - days_a_week * across) / 2;
        constexpr std::array<std::string_view, days_a_week> weekdays{"MO", "TU", "WE", "TH",
                                                                     "FR", "SA", "SU"};
        int x = left + across / 2;
        for (const std::string_view weekday : weekdays) {
            list.text(x, inside.y + 15, weekday, {style.faint, Align::centre});
            x += across;
        }
        // Day 0 was a Thursday.
        const int first = day_number(month());
        const int blanks = (first % days_a_week + days_a_week + 3) % days_a_week;
        for (Date day = month(); parse_date(to_text(day)); ++day.day) {
            const int slot = blanks + day.day - 1;
            draw_day(list, calendar, day,
                     {left + slot % days_a_week * across,
                      inside.y + head + slot / days_a_week * cell, across - 1, cell - 1});
        }
        draw_menu(list, {inside.x, inside.y + grid, width, pitch});
        draw_prompts(list);
    }

private:
    [[nodiscard]] std::string heading() override { return "CALENDAR"; }

    // Its first day.
    [[nodiscard]] Date month() const {
        const Date today = session_.today();
        const int months = std::max(today.year * 12 + today.month - 1 - months_back_, 0);
        return {months / 12, months % 12 + 1, 1};
    }

    [[nodiscard]] std::vector<Row> rows() override {
        constexpr std::string_view names = "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC";
        const auto turn = [this](int step) {
            months_back_ = std::clamp(months_back_ - step, 0, most_months_back);
        };
        const Label shown(names.substr(3 * static_cast<std::size_t>(month().month - 1), 3), " ",
                          month().year);
        return {{"MONTH", {}, std::string(shown), turn}};
    }

    void draw_day(DrawList& list, const Calendar& calendar, Date day,
                  const raster::Rect& area) const {
        const Style& style = session_.style;
        const auto [x, y, width, height] = area;
        const bool played = calendar.played(day);
        const int ahead = day_number(day) - day_number(session_.today());
        const Color plate = mix_colors(style.ink, style.frame, ahead > 0 ? 0.15F : 0.4F);
        list.rect(area, ahead == 0 ? style.gold : (played ? style.accent : plate));
        list.rect({x + 1, y + 1, width - 2, height - 2}, played ? style.deep : plate);
        list.text(x + width / 2, y + (height - 10) / 2, Label(day.day),
                  {played ? white : (ahead > 0 ? style.frame : style.plain), Align::centre});
        const int count = static_cast<int>(session_.games.size());
        const int step = std::clamp((width - 4) / count, 1, 6);
        int mark = x + (width - count * step + 1) / 2;
        for (const GameInfo& each : session_.games) {
            if (played) {
                list.rect({mark, y + height / 2 + 4, std::max(step - 1, 1), height >= 20 ? 3 : 2},
                          calendar.played(day, each.name) ? style.gold : style.ink);
            }
            mark += step;
        }
    }

    static constexpr int most_months_back = 1200;
    int& months_back_ = field(most_months_back);
};

} // namespace

Row calendar_row(Session& session) {
    return {"CALENDAR", [&session] { session.open(PageKind::calendar); },
            "STREAK " + std::to_string(Calendar(session.boards()).streak(session.today()))};
}

std::unique_ptr<Page> make_calendar_page(Session& session, const PageData& data) {
    return std::make_unique<CalendarPage>(session, data);
}

} // namespace halfspace
