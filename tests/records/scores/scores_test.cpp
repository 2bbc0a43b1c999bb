// The boards, and what keeps them safe.
#include "records/fake_disk.hpp"
#include "records/scores/score_book.hpp"
#include "records/walker.hpp"
#include "support/catch.hpp"
#include "support/edits.hpp"
#include "support/scores.hpp"

#include <atomic>
#include <thread>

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

std::vector<int> saved_points(FakeDisk& disk) {
    return points(ScoreBook(disk, disk.notify()));
}

// Scores 10, 20 and so on.
void fill(FakeDisk& disk, int count) {
    ScoreBook book(disk, disk.notify());
    for (int run = 1; run <= count; ++run) {
        enter(book, walk(run * 10), "ABC", today);
    }
}

bool all_have_replays(ScoreBook& book) {
    const std::vector<Score>& entries = book.scores().entries;
    return std::all_of(entries.begin(), entries.end(), [&](const Score& score) {
        return book.replay(score).value_or(Replay{}).end.status.score == score.points;
    });
}

// Notes a run of `ticks` strides as far as it has come.
void autosave(ScoreBook& book, int ticks, std::uint32_t attempt, const Board& board = usual) {
    const Replay replay = walk(ticks);
    book.autosave(score_of(replay, board, "RUN", today, attempt), replay);
}

// Its first write does not return until the test lets it.
class SlowDisk final : public MemoryStorage {
public:
    std::atomic<bool> stuck = true;
    std::atomic<int> writes_on_game_thread = 0;

    [[nodiscard]] bool thread_safe() const override { return true; }

    void write(const std::string& name, std::string_view bytes) override {
        writes_on_game_thread += std::this_thread::get_id() == game_thread_ ? 1 : 0;
        while (stuck && writes_on_game_thread == 0) {
            std::this_thread::yield();
        }
        MemoryStorage::write(name, bytes);
    }

private:
    std::thread::id game_thread_ = std::this_thread::get_id();
};

} // namespace

TEST_CASE("a board keeps the ten best with their replays, and the earlier of equals first") {
    FakeDisk disk;
    fill(disk, 12);
    ScoreBook book(disk, disk.notify());
    CHECK(enter(book, walk(30), "LOW", today) == 0);
    CHECK(enter(book, walk(110, {.seed = 2}), "tie", today) == 3);
    CHECK(saved_points(disk) == std::vector{120, 110, 110, 100, 90, 80, 70, 60, 50, 40});
    CHECK(book.scores().top(usual).at(2).initials == "TIE");
    CHECK(all_have_replays(book));
    CHECK(book.replay(book.scores().top(usual).at(0)) == walk(120));
    CHECK(disk.files.size() == 12);
    CHECK(disk.messages.empty());
}

TEST_CASE("difficulties, assisted runs and each day's seed are ranked apart") {
    FakeDisk disk;
    ScoreBook book(disk, disk.notify());
    const Date tomorrow{2031, 4, 10};
    Replay slowed = walk(5);
    slowed.assists.slowed = true;
    CHECK(enter(book, walk(0), "A", today) == 0);
    enter(book, walk(1), "A", today);
    enter(book, walk(2, {.difficulty = Difficulty::hard}), "A", today);
    enter(book, walk(3, {.seed = 20310409}), "A", today);
    enter(book, walk(4, {.seed = 20310410}), "A", tomorrow);
    enter(book, slowed, "A", today);
    enter(book, walk(6, {.stage = 2}), "A", today);

    const ScoreBook again(disk, disk.notify());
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
    FakeDisk disk;
    ScoreBook book(disk, disk.notify());
    CHECK_FALSE(book.last_replay("walker"));
    for (const Setup& setup : {Setup{.stage = 4}, {.level = 2, .stage = 2}, {.stage = 5}}) {
        enter(book, walk(0, setup));
    }
    ScoreBook again(disk, disk.notify());
    CHECK(again.last_replay("walker") == walk(0, {.stage = 5}));
    CHECK(again.scores().furthest("walker", Difficulty::normal) == Progress{2, 2});
    CHECK(again.scores().furthest("walker", Difficulty::hard) == Progress{1, 1});
    CHECK(disk.messages.empty());
}

TEST_CASE("a replay that two scores name stays until both have gone") {
    FakeDisk disk;
    ScoreBook book(disk, disk.notify());
    enter(book, walk(1), "ONE", today);
    enter(book, walk(1), "TWO", today);
    fill(disk, 9);
    book.refresh();
    CHECK(book.scores().top(usual).back().initials == "ONE");
    CHECK(all_have_replays(book));
    enter(book, walk(2), "NEW", today);
    CHECK(disk.files.size() == 12);
}

TEST_CASE("a save that stops at any step loses nothing, and is made good later") {
    FakeDisk disk;
    fill(disk, 10);
    ScoreBook book(disk, disk.notify());
    const int steps = GENERATE(0, 1, 2, 3);
    disk.changes_left = steps;
    CHECK(enter(book, walk(500), "NEW", today) == 1);
    CHECK(disk.said("the disk is full"));
    CHECK(all_have_replays(book));
    ScoreBook restarted(disk, disk.notify());
    CHECK(points(restarted).front() == (steps < 2 ? 100 : 500));
    CHECK(all_have_replays(restarted));

    disk.changes_left = -1;
    SECTION("by the next change") {
        enter(book, walk(1));
    }
    SECTION("at exit") {
        book.close();
    }
    SECTION("after a while") {
        for (int tick = 0; tick <= ScoreBook::save_interval; ++tick) {
            book.poll();
        }
    }
    CHECK(saved_points(disk) == std::vector{500, 100, 90, 80, 70, 60, 50, 40, 30, 20});
}

TEST_CASE("scores that are cut short anywhere are kept aside, and the whole lines used") {
    FakeDisk good;
    fill(good, 2);
    const std::string text = good.files["scores.toml"];
    for (std::size_t length = 1; length + 1 < text.size(); ++length) {
        const std::string cut = text.substr(0, length);
        CAPTURE(cut);
        FakeDisk disk;
        disk.files = {{"scores.toml", cut}};
        const auto whole_lines = static_cast<std::size_t>(std::count(cut.begin(), cut.end(), '}'));
        REQUIRE(saved_points(disk).size() == whole_lines);
        REQUIRE(saved_points(disk).size() == whole_lines);
        REQUIRE(disk.said("kept as scores.damaged-1.toml"));
        REQUIRE(disk.files["scores.damaged-1.toml"] == cut);
    }
}

TEST_CASE("scores survive editors, and zeros left by a crash") {
    FakeDisk disk;
    fill(disk, 2);
    const std::string text = disk.files["scores.toml"];
    for (const std::string& bytes : as_windows_saves(text)) {
        disk.files["scores.toml"] = bytes;
        CHECK(saved_points(disk) == std::vector{20, 10});
    }
    disk.files["scores.toml"] = "";
    CHECK(saved_points(disk).empty());
    CHECK(disk.messages.empty());
    disk.files["scores.toml"] = text.substr(0, text.size() - 20) + std::string(20, '\0');
    CHECK(saved_points(disk) == std::vector{20});
    CHECK(disk.said("kept as"));
}

TEST_CASE("a score cannot name a file outside the replays folder") {
    FakeDisk disk;
    fill(disk, 2);
    std::string& text = disk.files["scores.toml"];
    text.insert(text.find("walker-20"), "../");
    CHECK(saved_points(disk) == std::vector{10});
    CHECK(disk.said("scores.toml:8: "));
}

TEST_CASE("newer scores are left alone") {
    FakeDisk disk;
    const std::string newer = "version = 4\nsyntax that is yet to be invented\n";
    disk.files = {{"scores.toml", newer}};
    ScoreBook book(disk, disk.notify());
    CHECK(disk.said("scores.toml: version 4 is from a newer Halfspace"));
    CHECK(enter(book, walk(5), "A", today) == 1);
    CHECK(all_have_replays(book));
    enter(book, walk(5));
    CHECK(disk.files == decltype(disk.files){{"scores.toml", newer}});
}

TEST_CASE("a score whose replay is damaged or gone gets a message") {
    FakeDisk disk;
    fill(disk, 1);
    ScoreBook book(disk, disk.notify());
    const Score score = book.scores().entries.at(0);
    const std::string name = "replays/" + score.replay;
    disk.files.at(name).resize(30);
    CHECK_FALSE(book.replay(score));
    disk.files.erase(name);
    CHECK_FALSE(book.replay(score));
    CHECK(disk.messages.at(0).starts_with(name + ": the replay is cut short"));
    CHECK(disk.messages.at(1) == name + ": the replay is missing");
}

TEST_CASE("an autosaved try holds one place, and pushes no score out until it has ended") {
    FakeDisk disk;
    fill(disk, 10);
    ScoreBook book(disk, disk.notify());
    autosave(book, 15, 7);
    autosave(book, 55, 7);
    ScoreBook after_kill(disk, disk.notify());
    CHECK(points(after_kill) == std::vector{100, 90, 80, 70, 60, 55, 50, 40, 30, 20});
    CHECK(after_kill.scores().entries.size() == 11);
    CHECK(all_have_replays(after_kill));
    CHECK(after_kill.last_replay("walker") == walk(55));

    SECTION("it ends") {
        CHECK(enter(book, walk(65), "END", today, 7) == 5);
        CHECK(saved_points(disk) == std::vector{100, 90, 80, 70, 65, 60, 50, 40, 30, 20});
        CHECK(disk.files.size() == 12);
    }
    SECTION("it is rewound, and so moves to another board") {
        autosave(book, 45, 7, {.game = "walker", .assisted = true});
        CHECK(saved_points(disk) == std::vector{100, 90, 80, 70, 60, 50, 40, 30, 20, 10});
        CHECK(disk.files.size() == 13);
    }
    SECTION("it goes on from a save state, after the kill") {
        autosave(after_kill, 58, 7);
        CHECK(points(after_kill) == std::vector{100, 90, 80, 70, 60, 58, 50, 40, 30, 20});
        enter(after_kill, walk(65), "END", today, 7);
        CHECK(saved_points(disk) == std::vector{100, 90, 80, 70, 65, 60, 50, 40, 30, 20});
    }
    CHECK(disk.messages.empty());
}

TEST_CASE("with no second thread an autosave is not compressed, and the run's end is") {
    FakeDisk disk;
    ScoreBook book(disk, disk.notify());
    const Replay replay = walk(70'000);
    const std::string name = "replays/" + replay_name(replay);
    autosave(book, 70'000, 7);
    CHECK((disk.files.at(name) == encode_replay(replay, Compression::none)));
    CHECK((ScoreBook(disk, disk.notify()).last_replay("walker") == replay));
    enter(book, replay, "END", today, 7);
    CHECK(disk.files.at(name).size() < 10'000);
}

TEST_CASE("the game goes on while the disk is busy, and every change reaches it in order") {
    SlowDisk disk;
    ScoreBook book(disk, {});
    autosave(book, 5, 7);
    autosave(book, 9, 7);
    const Replay replay = walk(12);
    const Score score = score_of(replay, usual, "AAA", today, 7);
    CHECK(book.add(score, replay) == 1);
    book.rename(score, "ace");
    book.poll();
    book.refresh();
    CHECK(points(book) == std::vector{12});
    CHECK(book.replay(score) == replay);

    disk.stuck = false;
    book.close();
    CHECK(disk.writes_on_game_thread == 0);
    CHECK(ScoreBook(disk, {}).scores() == book.scores());
    CHECK(book.scores().entries.at(0).initials == "ACE");
    CHECK(disk.files.size() == 3);
}

TEST_CASE("a game's latest score can be renamed, after a restart too") {
    FakeDisk disk;
    fill(disk, 3);
    ScoreBook book(disk, disk.notify());
    enter(book, walk(15), "OOP");
    enter(book, walk(0));
    ScoreBook again(disk, disk.notify());
    CHECK_FALSE(again.scores().latest("other"));
    again.rename(again.scores().latest("walker").value_or(Score{}), "me");
    book.refresh();
    CHECK(book.scores().top(usual).at(2).initials == "ME ");
    CHECK(points(book) == std::vector{30, 20, 15, 10});
}

TEST_CASE("a score needs no replay") {
    FakeDisk disk;
    ScoreBook book(disk, disk.notify());
    Score score = score_of(walk(5), usual, "A", today);
    score.replay.clear();
    CHECK(book.add(score, walk(5)) == 1);
    CHECK(saved_points(disk) == std::vector{5});
    CHECK_FALSE(book.replay(score));
    CHECK(disk.files.size() == 1);
    CHECK(disk.messages.empty());
}

TEST_CASE("a board's best is a daily or an assisted score only while it has none of its own") {
    FakeDisk disk;
    ScoreBook book(disk, disk.notify());
    enter(book, walk(9, {.difficulty = Difficulty::hard}));
    CHECK(book.scores().best(usual) == nullptr);
    for (const Replay& run : {walk(8, {.stage = 2}), walk(7, {.seed = 20310409}), walk(6)}) {
        enter(book, run);
        CHECK(book.scores().best(usual)->points == run.end.status.score);
    }
}

TEST_CASE("merging another folder loses no score or replay of either, however often it is done") {
    FakeDisk ours;
    FakeDisk theirs;
    fill(ours, 10);
    ScoreBook our_book(ours, ours.notify());
    ScoreBook their_book(theirs, theirs.notify());
    for (const int ticks : {5, 95, 200}) {
        enter(their_book, walk(ticks), "THM");
    }
    enter(their_book, walk(100), "XYZ");
    enter(their_book, walk(3, {.level = 4}), "THM", today, 7);
    enter(our_book, walk(4, {.level = 4}), "OUR", today, 7);
    enter(their_book, walk(0, {.level = 6}));
    theirs.files["settings.toml"] = "theirs";
    const std::string our_last = ours.files.at("replays/walker-last.hsr");

    CHECK(merge_scores(theirs, ours, ours.notify()) == 3);
    const auto merged = ours.files;
    CHECK(merge_scores(theirs, ours, ours.notify()) == 0);
    CHECK((ours.files == merged));
    our_book.refresh();
    CHECK(points(our_book) == std::vector{200, 100, 95, 90, 80, 70, 60, 50, 40, 30});
    CHECK(our_book.scores().top(usual).at(1).initials == "ABC");
    CHECK(our_book.scores().entries.size() == 14);
    CHECK(our_book.scores().latest("walker").value_or(Score{}).initials == "OUR");
    CHECK(our_book.scores().furthest("walker", Difficulty::normal).level == 6);
    CHECK(all_have_replays(our_book));
    CHECK(ours.files.at("replays/walker-last.hsr") == our_last);
    CHECK(ours.files.at("settings.toml") == "theirs");

    enter(our_book, walk(150));
    CHECK(our_book.scores().entries.size() == 14);
    CHECK(ours.messages.empty());

    const auto before = ours.files;
    theirs.files["scores.toml"] = "version = 99";
    CHECK_THROWS_WITH(merge_scores(theirs, ours, {}), Catch::Matchers::EndsWith("left alone"));
    CHECK((ours.files == before));
}

TEST_CASE("one typo loses only its own score, however the file is laid out") {
    const auto entry = [](int score, const std::string& between) {
        return "initials = 'ACE'" + between + "score = " + std::to_string(score) + between +
               "game = 'walker'" + between + "difficulty = 'normal'" + between + "level = 1" +
               between + "stage = 1" + between + "date = '2031-04-09'";
    };
    const auto [opening, before, between, after, closing] =
        GENERATE(table<std::string, std::string, std::string, std::string, std::string>({
            {"", "\n[[scores]] # mine\n", "\n", "\n", ""},
            {"scores = [\n", "  { ", ", ", " }, # mine\n", "]\n"},
            {"scores = [", "{", ",", "},", "]"},
        }));
    const auto [right, wrong] = GENERATE(table<std::string, std::string>({
        {"'normal'", "'norml'"},
        {"'walker'", "'walker"},
        {"level", "levl"},
        {"stage = 1", "stage 1"},
        {"score = ", "asisted = true, score = "},
    }));
    std::string text = "version = 2\n" + opening;
    for (const int score : {30, 20, 10}) {
        const std::string good = entry(score, between);
        text.append(before).append(score == 20 ? replaced(good, right, wrong) : good).append(after);
    }
    FakeDisk disk;
    disk.files["scores.toml"] = text + closing + "\n# { " + entry(5, ",") + " }\n";
    CAPTURE(text);
    CHECK(saved_points(disk) == std::vector{30, 10});
    CHECK(saved_points(disk) == std::vector{30, 10});
    CHECK(disk.said("kept as scores.damaged-1.toml"));
}

TEST_CASE("a score that earns a place only once the file has been read again has its replay") {
    FakeDisk disk;
    fill(disk, 10);
    ScoreBook book(disk, disk.notify());
    disk.files["scores.toml"] = to_text(Scores{});
    CHECK(enter(book, walk(5)) == 1);
    CHECK(all_have_replays(book));
}
