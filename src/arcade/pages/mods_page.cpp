// The installed mods, each with a switch; and the ways in which a mod is put in force.
#include "arcade/ui/menu.hpp"
#include "content/text/text.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// The title's scene, logo and boards all come from the content, so its pages are made afresh.
void reopen_title(Session& session, const GameInfo& game, Assets content) {
    session.pages.close_all();
    session.set_content(std::move(content));
    session.open({PageKind::title, &game});
}

// The page's text lists the mods that are on. A front end that runs ahead plays each press twice,
// with a save state loaded in between, and by that list the second does what the first did.
std::string mods_on_text(const Session& session) {
    std::string text = " ";
    for (const std::string& file : session.mods.on()) {
        text += to_hex(hash_text(file)).substr(0, 8) + " ";
    }
    return text;
}

std::string cut_to_fit(std::string text, const Font& font, int width) {
    if (font.width(text) <= width) {
        return text;
    }
    while (!text.empty() && font.width(text + "...") > width) {
        text.pop_back();
    }
    return text + "...";
}

class ModsPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

    void draw(DrawList& list) override {
        constexpr int about_lines = 4;
        const Style& style = session_.style;
        const int width = Style::card_width(list);
        const raster::Rect inside = draw_menu_card(list, width, 0, about_lines * text_pitch + 8);
        int y = inside.y + inside.height - about_lines * text_pitch;
        int lines = about_lines;
        const auto [credit, about] = describe(static_cast<std::size_t>(data_.row));
        const auto write = [&](std::string_view line, Color color) {
            list.text(list.width() / 2, y, cut_to_fit(std::string(line), list.font(), width),
                      {color, Align::centre});
            y += text_pitch;
            --lines;
        };
        if (!credit.empty()) {
            write(credit, style.accent);
        }
        for (std::string_view rest = about; !rest.empty() && lines > 0;) {
            write(lines == 1 ? rest : take_line(rest, list.font(), width), style.plain);
        }
        draw_prompts(list);
    }

private:
    [[nodiscard]] std::string heading() override {
        return removing_ != 0 ? "DELETE A MOD" : "MODS";
    }

    [[nodiscard]] bool is_on(const InstalledMod& mod) const {
        return is_among(mod.file, session_.mods.on());
    }

    [[nodiscard]] bool may_remove(const InstalledMod& mod) const {
        return !is_on(mod) && lower_case(mod.file).ends_with(".zip");
    }

    // The rows are the mods, and then a replay's mod, DELETE and BACK.
    [[nodiscard]] std::vector<Row> rows() override {
        std::vector<Row> all;
        for (const InstalledMod& mod : mods_) {
            constexpr std::size_t longest_title = 40;
            Row row{.label = title_of(mod).substr(0, longest_title),
                    .choose = [this, &mod] { removing_ != 0 ? remove(mod) : toggle(mod); },
                    .value = removing_ != 0       ? "DELETE"
                             : !mod.fault.empty() ? "BROKEN"
                             : is_on(mod)         ? "ON"
                                                  : "OFF"};
            row.paint = [this, label = row.label, value = row.value](DrawList& list,
                                                                     const raster::Rect& area) {
                const Style& style = session_.style;
                const int room = area.width - list.font().width(value) - 8;
                list.text(area.x, area.y, cut_to_fit(label, list.font(), room));
                list.text(area.x + area.width, area.y, value,
                          {value == "ON"    ? style.gold
                           : value == "OFF" ? style.plain
                                            : style.danger,
                           Align::right});
            };
            all.push_back(only_if(removing_ == 0 || may_remove(mod), row));
        }
        const auto give_back = [this] { change([this] { return session_.mods.restore(); }); };
        all.push_back(only_if(removing_ == 0 && session_.mods.borrowed(),
                              {"A REPLAY'S MOD", give_back, "ON"}));
        const bool any = std::any_of(mods_.begin(), mods_.end(),
                                     [this](const auto& mod) { return may_remove(mod); });
        const int back_row = static_cast<int>(mods_.size()) + 2;
        all.push_back(only_if(removing_ == 0 && any, {"DELETE A MOD", [this, back_row] {
                                                          session_.open(PageKind::mods, {1}, "",
                                                                        back_row);
                                                      }}));
        all.push_back({"BACK", [this] { session_.pages.close(); }});
        return all;
    }

    /// A line of credit, which may be empty, and a paragraph.
    [[nodiscard]] std::pair<std::string, std::string> describe(std::size_t row) const {
        if (row < mods_.size()) {
            const auto& [file, info, fault] = mods_[row];
            const std::string credit = (info.author.empty() ? "" : "BY " + info.author + "  ") +
                                       (info.version.empty() ? "" : "VERSION " + info.version);
            return {for_the_font(trim(credit)),
                    for_the_font(fault.empty() ? info.description : fault)};
        }
        if (row == mods_.size() && session_.mods.borrowed()) {
            return {"", "It stands in for the mods above, until you turn it off or leave."};
        }
        if (removing_ != 0) {
            return {"", "A mod's scores stay when it is deleted."};
        }
        return {"", session_.host.has_window
                        ? "To install a mod, drop its zip file or its folder here. Several may be "
                          "on; the latest lies on top."
                        : "To install a mod, put it in the 'mods' of the data folder. Several may "
                          "be on; the latest lies on top."};
    }

    void change(const std::function<Assets()>& content) {
        try {
            reopen_title(session_, game(), content());
            open_mods(session_, data_.row);
        } catch (const std::runtime_error& error) {
            session_.warn(for_the_font(error.what()));
        }
    }

    void toggle(const InstalledMod& mod) {
        const bool was_on =
            data_.text.find(to_hex(hash_text(mod.file)).substr(0, 8)) != std::string::npos;
        change([&] { return session_.mods.turn(mod.file, !was_on); });
    }

    void remove(const InstalledMod& mod) {
        try {
            session_.mods.remove(mod.file);
            session_.toasts.tell("DELETED " + title_of(mod));
            session_.pages.close(PageKind::mods);
            open_mods(session_);
        } catch (const std::runtime_error& error) {
            session_.warn(for_the_font(error.what()));
        }
    }

    int& removing_ = field(1);
    std::vector<InstalledMod> mods_ = session_.mods.list();
};

} // namespace

std::unique_ptr<Page> make_mods_page(Session& session, const PageData& data) {
    static_cast<void>(session.pages.require(PageKind::title));
    return std::make_unique<ModsPage>(session, data);
}

void open_mods(Session& session, int row) {
    session.open(PageKind::mods, {}, mods_on_text(session), row);
}

void install_mod(Session& session, const ModSource& source) {
    const InstalledMod mod = session.mods.install(source);
    const std::string news = "INSTALLED " + title_of(mod).substr(0, 40);
    if (session.pages.has_game_under_way()) {
        session.toasts.tell(news + ": TURN IT ON UNDER MODS");
        return;
    }
    const GameInfo* const shown = session.find_game(session.pages.top().data().game->name);
    const GameInfo& game = shown != nullptr ? *shown : session.last_game();
    try {
        reopen_title(session, game, session.mods.turn(mod.file, true));
        session.toasts.tell(news);
    } catch (const std::runtime_error& error) {
        session.pages.close(PageKind::mods);
        session.warn(news + ", but it is off: " + for_the_font(error.what()));
        return;
    }
    const std::size_t row = position_where(
        session.mods.list(), [&](const InstalledMod& each) { return each.file == mod.file; });
    open_mods(session, static_cast<int>(row));
}

void play_mod_of(Session& session, const GameInfo& game, const Replay& replay) {
    try {
        // If that very mod is on already, it has its sounds and all its pictures.
        const bool in_force = rule_files(game, session.assets) == replay.rules;
        reopen_title(session, game, in_force ? session.assets : session.mods.borrow(game, replay));
        open_ready(session, Mode::arcade);
    } catch (const std::runtime_error& error) {
        session.warn(std::string("its mod cannot be played: ") + error.what());
    }
}

} // namespace halfspace
