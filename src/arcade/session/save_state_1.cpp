// Reads the save states of release 0.1.0, by rewriting them in format 2. There, each page laid out
// its own numbers, each replay had all its inputs before all its checkpoints, and the settings and
// the mixer came last. It had no boards. Its sounds under way are dropped.
#include "arcade/session/session.hpp"

namespace halfspace {
namespace {

class Upgrade {
public:
    explicit Upgrade(std::string_view body) : in_(body) {}

    std::string run() {
        for (int count = number(32); count > 0; --count) {
            read_page();
        }
        ByteWriter out;
        // No boards, and the sounds of no sound bank.
        for (const std::size_t zeros : {16U, 8U}) {
            put_text(out, std::string(zeros, '\0'));
        }
        // The old mixer is at the end of this part, where it is passed over like any padding.
        put_text(out, in_.take(in_.left()));
        out.put(page_count_, 4);
        out.append(pages_.bytes());
        return std::string(out.bytes());
    }

private:
    int number(int most = INT32_MAX) {
        const std::uint64_t value = in_.get(4);
        ByteReader::require(value <= static_cast<std::uint64_t>(most));
        return static_cast<int>(value);
    }

    std::string_view text() { return in_.take(in_.get(4)); }

    static void put_text(ByteWriter& out, std::string_view text) {
        out.put(text.size(), 4);
        out.append(text);
    }

    // Copies what is next: for each '.' of `layout` a number, and for each 't' a text.
    void copy(ByteWriter& out, std::string_view layout) {
        for (const char part : layout) {
            if (part == 't') {
                put_text(out, text());
            } else {
                out.append(in_.take(4));
            }
        }
    }

    void add(std::string_view kind, int row, const PageData::Fields& fields = {},
             std::string_view page_text = "", std::string_view scene = "") {
        put_text(pages_, kind);
        put_text(pages_, game_);
        for (const int field : fields) {
            pages_.put(static_cast<std::uint32_t>(field), 4);
        }
        put_text(pages_, page_text);
        pages_.put(static_cast<std::uint32_t>(row), 4);
        pages_.append(scene);
        ++page_count_;
    }

    void read_page() {
        const int kind = number(11);
        const int variant = number();
        // A page that named no game is about the one below it.
        if (const std::string_view game = text(); !game.empty()) {
            game_ = game;
        }
        switch (kind) {
        case 0:
            return read_title();
        case 1:
            return read_ready(variant);
        case 2:
            return add("help", number());
        case 3:
            return read_play();
        case 4: {
            const int row = number();
            return add("pause", row, {number(), number()});
        }
        case 5:
            return read_game_over();
        case 6:
            return read_scores();
        case 7:
            return read_viewer();
        case 8:
            return add("replay_menu", number());
        case 9:
            return add("options", number(), {variant});
        case 10:
            return add("bindings", number(), {variant % 2});
        default:
            return add("capture", 0, {variant % 2, variant / 2, 300 - number(300)});
        }
    }

    void read_title() {
        game_ = text();
        const std::string_view shown = text();
        ByteWriter scene;
        copy(scene, "...."); // the camera
        // The last two rows now have two more above them.
        const int old_row = number(1000);
        const int row = old_row < 4 ? old_row : old_row + 2;
        const PageData::Fields fields{number(), number(), std::max(number(), 1) - 1};
        number();
        copy(scene, "t"); // the snapshot
        add("title", row, fields, shown, scene.bytes());
    }

    void read_ready(int mode) {
        const int row = number();
        text();
        const std::string_view day = text();
        const int choices = game_ == "flight" ? 3 : int{game_ == "invaders"};
        add("ready", row < 2 + choices ? row : row_after_choices, {mode, number()}, day);
    }

    void read_play() {
        ByteWriter scene;
        copy(scene, "."); // whether it is recorded
        const std::string replay = read_replay();
        copy(scene, "t"); // the snapshot
        ByteWriter rest;
        copy(rest, "......t......"); // up to the best score
        const auto levels_entered = static_cast<std::size_t>(number(max_replay_ticks));
        rest.put(levels_entered, 4);
        rest.append(in_.take(4 * levels_entered));
        copy(rest, "t");                      // the ghost
        rest.append(std::string(1024, '\0')); // nothing of a career
        put_text(scene, rest.bytes());
        scene.append(replay);
        add("play", 0, {number(), number(), 1 - number(1)}, "", scene.bytes());
    }

    void read_game_over() {
        // The last two rows now have two more above them.
        const int row = number(4);
        text();
        const std::string_view initials = text();
        const int deaf = number();
        number();
        const int letter = number();
        const bool signing = number() != 0;
        const int edited = number();
        add("results", row < 3 ? row : row + 2, {0, deaf});
        if (signing && deaf == 0) {
            add("initials", 0, {0, letter, edited}, initials);
        }
    }

    void read_scores() {
        PageData::Fields fields{number(), number(), number(1)};
        fields[2] *= static_cast<int>(daily_seed(parse_date(text()).value_or(Date{})));
        const std::string_view variant = text();
        // It had a row only for a choice that is ranked apart: Flight's third, or Invaders' first.
        const int first_score = game_ == "flight" || game_ == "invaders" ? 3 : 2;
        const int row = std::min(number(), 1000);
        const int selector = row == 2 && game_ == "flight" ? 4 : row;
        add("scores", row < first_score ? selector : row - first_score + row_after_choices + 1,
            fields, variant);
    }

    void read_viewer() {
        ByteWriter scene;
        scene.append(read_replay());
        ByteWriter playback;
        copy(playback, ".t...");
        put_text(scene, playback.bytes());
        copy(scene, "...."); // the camera
        number();
        add("replay", 0, {number()}, "", scene.bytes());
    }

    std::string read_replay() {
        constexpr std::size_t checkpoint_size = 36;
        ByteWriter out;
        copy(out, "..........."); // the setup and the assists
        const int files = number(max_rule_files);
        out.put(static_cast<std::uint32_t>(files), 4);
        copy(out, std::string(2 * static_cast<std::size_t>(files), 't'));
        const int ticks = number(max_replay_ticks);
        const int left_out = number(ticks);
        out.put(static_cast<std::uint32_t>(ticks), 4);
        out.put(static_cast<std::uint32_t>(left_out), 4);
        copy(out, "."); // the hash of what is left out
        ByteReader inputs(
            in_.take(std::uint64_t{4} * static_cast<std::uint32_t>(ticks - left_out)));
        for (int tick = left_out + 1; tick <= ticks; ++tick) {
            out.append(inputs.take(4));
            out.append(in_.take(tick % checkpoint_interval == 0 ? checkpoint_size : 0));
        }
        out.append(in_.take(checkpoint_size));
        return std::string(out.bytes());
    }

    ByteReader in_;
    ByteWriter pages_;
    std::size_t page_count_ = 0;
    std::string_view game_;
};

} // namespace

std::string upgrade_state_1(std::string_view body) {
    return Upgrade(body).run();
}

} // namespace halfspace
