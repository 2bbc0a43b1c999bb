// A friend's link: how it is written and read, and the card that it opens. It carries a game, its
// seed, difficulty and choices, and a score; docs/play/web.md lists its keys. A host that has links
// parses and writes the URL, and the arcade sees only keys and values.
#include "arcade/session/run.hpp"
#include "arcade/ui/menu.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"

namespace halfspace {
namespace {

// Its text is the seed, a space and the choices.
class InvitationPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        const raster::Rect inside = draw_menu_card(list, Style::card_width(list), 56);
        const int middle = list.width() / 2;
        list.text(middle, inside.y + 2, "A FRIEND DARES YOU TO BEAT", {white, Align::centre});
        list.text(middle, inside.y + 14, Label(score_), {style.accent, Align::centre, 2});
        const Label terms(difficulty_names.at(static_cast<std::size_t>(difficulty_)));
        const bool alike = edition_ == session_.rules(game()).edition && !session_.modded(game());
        list.text(middle, inside.y + 36,
                  alike ? Label("ON THE SAME SEED, ", terms) : Label("SET UNDER OTHER RULES"),
                  {alike ? style.plain : style.danger, Align::centre});
        draw_prompts(list);
    }

private:
    [[nodiscard]] std::string heading() override { return std::string(game().title); }

    [[nodiscard]] std::vector<Row> rows() override {
        return {{"TAKE THE DARE", [this] { start(); }},
                {"HOW TO PLAY", [this] { session_.open(PageKind::help); }}};
    }

    void start() {
        const std::string_view text = data_.text;
        const std::size_t gap = std::min(text.find(' '), text.size());
        const Setup setup{
            .seed = whole_number<std::uint64_t>(text.substr(0, gap)).value_or(1),
            .level = std::max(level_, 1),
            .difficulty = static_cast<Difficulty>(difficulty_),
            .chosen = parse_chosen(game().choices, text.substr(std::min(gap + 1, text.size())))};
        session_.pages.close();
        try {
            open_play(session_,
                      {.game = &game(), .setup = setup, .keep_seed = true, .to_beat = score_});
        } catch (const std::runtime_error& error) {
            session_.warn(error.what());
        }
    }

    int& score_ = field(Status::top_score);
    int& difficulty_ = field(static_cast<int>(Difficulty::hard));
    int& level_ = field(max_start);
    int& edition_ = field(INT32_MAX);
};

} // namespace

std::optional<LinkFields> link_to(const Session& session, const Replay& replay) {
    const GameInfo* const game = session.find_game(replay.game);
    if (!session.host.share_link || game == nullptr || session.modded(*game) ||
        replay.end.status.score == 0 || replay.assisted(game->choices) ||
        replay.rules != rule_files(*game, session.assets)) {
        return std::nullopt;
    }
    const Setup& setup = replay.setup;
    LinkFields fields{{"game", replay.game},
                      {"seed", std::to_string(setup.seed)},
                      {"difficulty", to_text(setup.difficulty)},
                      {"score", std::to_string(replay.end.status.score)},
                      {"edition", std::to_string(session.rules(*game).edition)}};
    if (setup.chosen != Chosen{}) {
        fields["choices"] = to_text(game->choices, setup.chosen);
    }
    if (setup.level != 1) {
        fields["level"] = std::to_string(setup.level);
    }
    return fields;
}

void share_link(Session& session, const Replay& replay) {
    if (const std::optional<LinkFields> fields = link_to(session, replay)) {
        session.host.share_link(*fields);
    }
}

PageData read_link(const Session& session, const LinkFields& fields) {
    const auto text = [&](const std::string& key, std::string_view otherwise = "") {
        const auto found = fields.find(key);
        return found != fields.end() ? std::string_view(found->second) : otherwise;
    };
    const auto refuse = [&](const std::string& key) {
        return std::runtime_error(text(key).empty() ? "the link has no " + key
                                                    : "the link's " + key + " cannot be " +
                                                          in_quotes(text(key).substr(0, 40)));
    };
    const auto number = [&](const std::string& key, int least, int most, int otherwise) {
        const std::optional<int> value =
            fields.contains(key) ? whole_number<int>(text(key)) : otherwise;
        return value && *value >= least && *value <= most ? *value : throw refuse(key);
    };

    const GameInfo* const game = session.find_game(text("game"));
    if (game == nullptr) {
        throw refuse("game");
    }
    const std::optional<std::uint64_t> seed = whole_number<std::uint64_t>(text("seed"));
    if (!seed) {
        throw refuse("seed");
    }
    const std::size_t difficulty = position_of(text("difficulty", "normal"), difficulty_names);
    if (difficulty == difficulty_names.size()) {
        throw refuse("difficulty");
    }
    const Chosen chosen = parse_chosen(game->choices, text("choices"));
    const std::string choices = to_text(game->choices, chosen);
    if (choices != text("choices", choices)) {
        throw refuse("choices");
    }
    return {PageKind::invitation,
            game,
            {number("score", 1, Status::top_score, 0), static_cast<int>(difficulty),
             number("level", 1, max_start, terms_of(game->choices, chosen).level),
             number("edition", 0, INT32_MAX, session.rules(*game).edition)},
            std::to_string(*seed) + " " + choices};
}

std::unique_ptr<Page> make_invitation_page(Session& session, const PageData& data) {
    return std::make_unique<InvitationPage>(session, data);
}

} // namespace halfspace
