// The boards, and what keeps them safe.
#include "records/scores/score_book.hpp"
#include "shelf.hpp"
#include "support/catch.hpp"
#include "walker.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

constexpr Date today{2031, 4, 9};
const Board usual{"walker"};

std::vector<int> points(const ScoreBook& book, const Board& board = usual) {
    std::vector<int> list;
    for (const Score& score : book.scores().top(board)) {
        list.push_back(score.points);
    }
    return list;
}

std::vector<int> saved_points(Shelf& shelf) {
    return points(ScoreBook(shelf, shelf.notify()));
}

// Scores 10, 20 and so on.
void fill(Shelf& shelf, int count) {
    ScoreBook book(shelf, shelf.notify());
    for (int run = 1; run <= count; ++run) {
        book.add(walk(run * 10), "ABC", today);
    }
}

bool all_have_replays(ScoreBook& book) {
    const std::vector<Score>& entries = book.scores().entries;
    return std::all_of(entries.begin(), entries.end(), [&](const Score& score) {
        return book.replay(score).value_or(Replay{}).end.status.score == score.points;
    });
}

} // namespace

TEST_CASE("a board keeps the ten best with their replays, and the earlier of equals first") {
    Shelf shelf;
    fill(shelf, 12);
    ScoreBook book(shelf, shelf.notify());
    CHECK(book.add(walk(30), "LOW", today) == 0);
    CHECK(book.add(walk(110, {.seed = 2}), "tie", today) == 3);
    CHECK(saved_points(shelf) == std::vector{120, 110, 110, 100, 90, 80, 70, 60, 50, 40});
    CHECK(book.scores().top(usual).at(2).initials == "TIE");
    CHECK(all_have_replays(book));
    CHECK(book.replay(book.scores().top(usual).at(0)) == walk(120));
    CHECK(shelf.files.size() == 11);
    CHECK(shelf.messages.empty());
}

TEST_CASE("difficulties, assisted runs and each day's seed are ranked apart") {
    Shelf shelf;
    ScoreBook book(shelf, shelf.notify());
    const Date tomorrow{2031, 4, 10};
    Replay slowed = walk(5);
    slowed.assists.slowed = true;
    CHECK(book.add(walk(0), "A", today) == 0);
    book.add(walk(1), "A", today);
    book.add(walk(2, {.difficulty = Difficulty::hard}), "A", today);
    book.add(walk(3, {.seed = 20310409}), "A", today);
    book.add(walk(4, {.seed = 20310410}), "A", tomorrow);
    book.add(slowed, "A", today);
    book.add(walk(6, {.stage = 2}), "A", today);

    const ScoreBook again(shelf, shelf.notify());
    CHECK(points(again) == std::vector{1});
    CHECK(points(again, {"walker", Difficulty::hard}) == std::vector{2});
    CHECK(points(again, {.game = "walker", .daily = today}) == std::vector{3});
    CHECK(points(again, {.game = "walker", .daily = tomorrow}) == std::vector{4});
    CHECK(points(again, {.game = "walker", .assisted = true}) == std::vector{6, 5});
    CHECK(points(again, {"other"}).empty());
}

TEST_CASE("initials are three known characters, and dates are real days") {
    CHECK(to_initials("j") == "J  ");
    CHECK(to_initials("\"\\\n!") == "---");
    CHECK(to_initials("Zo\xc3\xab"
                      "y") == "ZO-");
    CHECK(parse_date("2032-02-29") == Date{2032, 2, 29});
    for (const char* text : {"2100-02-29", "2031-13-01", "2031-4-9", "2031/04/09", "2o31-04-09"}) {
        CHECK_FALSE(parse_date(text));
    }
}

TEST_CASE("the last run and the furthest stage are kept, whatever the score") {
    Shelf shelf;
    ScoreBook book(shelf, shelf.notify());
    CHECK_FALSE(book.last_replay("walker"));
    for (const Setup& setup : {Setup{.stage = 4}, {.level = 2, .stage = 2}, {.stage = 5}}) {
        book.finish(walk(0, setup));
    }
    fill(shelf, 12);
    ScoreBook again(shelf, shelf.notify());
    CHECK(again.last_replay("walker") == walk(0, {.stage = 5}));
    CHECK(again.scores().furthest("walker", Difficulty::normal) == Progress{2, 2});
    CHECK(again.scores().furthest("walker", Difficulty::hard) == Progress{1, 1});
    CHECK(shelf.messages.empty());
}

TEST_CASE("a replay that two scores name stays until both have gone") {
    Shelf shelf;
    ScoreBook book(shelf, shelf.notify());
    book.add(walk(1), "ONE", today);
    book.add(walk(1), "TWO", today);
    fill(shelf, 9);
    book.refresh();
    CHECK(book.scores().top(usual).back().initials == "ONE");
    CHECK(all_have_replays(book));
    book.add(walk(2), "NEW", today);
    CHECK(shelf.files.size() == 11);
}

TEST_CASE("a save that stops at any step loses nothing, and is made good later") {
    Shelf shelf;
    fill(shelf, 10);
    ScoreBook book(shelf, shelf.notify());
    const int steps = GENERATE(0, 1, 2);
    shelf.changes_left = steps;
    CHECK(book.add(walk(500), "NEW", today) == 1);
    CHECK(shelf.said("the disk is full"));
    CHECK(all_have_replays(book));
    ScoreBook restarted(shelf, shelf.notify());
    CHECK(points(restarted).front() == (steps < 2 ? 100 : 500));
    CHECK(all_have_replays(restarted));

    shelf.changes_left = -1;
    book.finish(walk(1));
    CHECK(saved_points(shelf) == std::vector{500, 100, 90, 80, 70, 60, 50, 40, 30, 20});
}

TEST_CASE("scores that are cut short anywhere are kept aside, and the whole lines used") {
    Shelf good;
    fill(good, 2);
    const std::string text = good.files["scores.toml"];
    for (std::size_t length = 1; length + 1 < text.size(); ++length) {
        const std::string cut = text.substr(0, length);
        CAPTURE(cut);
        Shelf shelf;
        shelf.files = {{"scores.toml", cut}};
        const auto whole_lines = static_cast<std::size_t>(std::count(cut.begin(), cut.end(), '}'));
        REQUIRE(saved_points(shelf).size() == whole_lines);
        REQUIRE(saved_points(shelf).size() == whole_lines);
        REQUIRE(shelf.said("kept as scores.damaged-1.toml"));
        REQUIRE(shelf.files["scores.damaged-1.toml"] == cut);
    }
}

TEST_CASE("scores survive editors, and zeros left by a crash") {
    Shelf shelf;
    fill(shelf, 2);
    const std::string text = shelf.files["scores.toml"];
    for (const std::string& bytes : as_windows_saves(text)) {
        shelf.files["scores.toml"] = bytes;
        CHECK(saved_points(shelf) == std::vector{20, 10});
    }
    shelf.files["scores.toml"] = "";
    CHECK(saved_points(shelf).empty());
    CHECK(shelf.messages.empty());
    shelf.files["scores.toml"] = text.substr(0, text.size() - 20) + std::string(20, '\0');
    CHECK(saved_points(shelf) == std::vector{20});
    CHECK(shelf.said("kept as"));
}

TEST_CASE("a score cannot name a file outside the replays folder") {
    Shelf shelf;
    fill(shelf, 2);
    std::string& text = shelf.files["scores.toml"];
    text.insert(text.find("walker-20"), "../");
    CHECK(saved_points(shelf) == std::vector{10});
    CHECK(shelf.said("scores.toml:8: "));
}

TEST_CASE("newer scores are left alone") {
    Shelf shelf;
    const std::string newer = "version = 3\nsyntax that is yet to be invented\n";
    shelf.files = {{"scores.toml", newer}};
    ScoreBook book(shelf, shelf.notify());
    CHECK(shelf.said("scores.toml: version 3 is from a newer Halfspace"));
    CHECK(book.add(walk(5), "A", today) == 1);
    CHECK(all_have_replays(book));
    book.finish(walk(5));
    CHECK(shelf.files == decltype(shelf.files){{"scores.toml", newer}});
}

TEST_CASE("a score whose replay is damaged or gone gets a message") {
    Shelf shelf;
    fill(shelf, 1);
    ScoreBook book(shelf, shelf.notify());
    const Score score = book.scores().entries.at(0);
    const std::string name = "replays/" + score.replay;
    shelf.files.at(name).resize(30);
    CHECK_FALSE(book.replay(score));
    shelf.files.erase(name);
    CHECK_FALSE(book.replay(score));
    CHECK(shelf.messages.at(0).starts_with(name + ": the replay is cut short"));
    CHECK(shelf.messages.at(1) == name + ": the replay is missing");
}
