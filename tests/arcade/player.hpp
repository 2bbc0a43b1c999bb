// A player at a cabinet that has no window.
#pragma once

#include "arcade/app.hpp"
#include "toy.hpp"

#include <algorithm>
#include <stdexcept>

namespace halfspace::test {

/// The code of a key, or of a pad's button, by its name in the settings.
inline std::size_t code_of(std::string_view name, Device device = Device::keyboard) {
    const std::vector<std::string>& names = device == Device::keyboard ? key_names() : pad_names();
    return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
}

/// A line of text on the screen, and the dots that it fills.
struct ScreenText {
    std::string text;
    raster::Rect box;
};

/// Reads the text of a finished frame back from its glyphs, each of which is two triangles.
inline std::vector<ScreenText> read_screen(DrawList& list) {
    const Font& font = list.font();
    const raster::Texture texture = font.texture();
    std::vector<ScreenText> lines;
    for (const raster::Rect& box : list.text_boxes()) {
        if (box.width > 0) {
            lines.push_back({"", box});
        }
    }
    std::size_t line = 0;
    int end = 0;
    for (const raster::Draw& draw : list.finish()) {
        for (std::size_t at = 0;
             draw.state.texture.texels == texture.texels && at < draw.vertices.size(); at += 6) {
            const auto corners = draw.vertices.subspan(at, 6);
            const raster::Vertex first =
                *std::min_element(corners.begin(), corners.end(), [](const auto& a, const auto& b) {
                    return a.x + a.y < b.x + b.y;
                });
            char letter = '!';
            while (font.glyph(letter).x != round_to_int(first.u * to_float(texture.width)) + 1 ||
                   font.glyph(letter).y != round_to_int(first.v * to_float(texture.width)) + 1) {
                ++letter;
            }
            int x = 0;
            int scale = 1;
            for (;; ++line) {
                const raster::Rect& box = lines.at(line).box;
                scale = box.height / font.height();
                x = round_to_int(first.x) + scale;
                if (round_to_int(first.y) + scale == box.y &&
                    x >= (lines[line].text.empty() ? box.x : end) && x < box.x + box.width) {
                    break;
                }
            }
            std::string& text = lines[line].text;
            text += !text.empty() && x > end ? std::string{' ', letter} : std::string{letter};
            end = x + (font.glyph(letter).width + 1) * scale;
        }
    }
    return lines;
}

/// Storage that can be made to fail.
class Disk : public MemoryStorage {
public:
    bool full = false;

    void write(const std::string& name, std::string_view bytes) override {
        if (full) {
            throw std::runtime_error("no space left");
        }
        MemoryStorage::write(name, bytes);
    }
};

/// Unless told otherwise, it holds a pad and has only the d-pad, "a" and "b".
class Player {
public:
    static constexpr Date today{2031, 4, 9};

    explicit Player(std::span<const GameInfo> games = toys()) : games_(games) { switch_on(); }

    Date date = today;
    Disk disk;
    /// For the next switch_on().
    Assets assets;
    std::unique_ptr<App> app;
    Screen screen{Assets{}, {}};
    Devices hands{.in_use = Device::pad};
    std::vector<float> rumbles;
    /// Each run as it ended.
    std::vector<Replay> runs;
    /// The replays that the player has asked for, by name.
    std::map<std::string, std::string> downloads;

    /// Starts the arcade anew on the same disk.
    void switch_on(Host host = {}) {
        host.today = [this] { return date; };
        host.new_seed = [this] { return ++seeds_; };
        // As on AZERTY.
        host.key_label = [](int code) { return code == 4 ? 'q' : char{0}; };
        host.rumble = [this](float strength) { rumbles.push_back(strength); };
        host.run_ended = [this](const Replay& replay) { runs.push_back(replay); };
        host.encode_png = [](const Image& picture) { return std::to_string(picture.hash()); };
        host.save_replay = [this](const std::string& name, std::string_view bytes) {
            downloads[name] = bytes;
            return name;
        };
        app = std::make_unique<App>(games_, assets, disk, host);
    }

    void wait(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            app->tick(hands);
            hands.keys.pressed = hands.pad.pressed = {};
            hands.typed = 0;
            hands.mouse.click = hands.mouse.back = false;
        }
    }

    void push(std::string_view name) {
        switches().held.set(code_of(name, hands.in_use));
        switches().pressed.set(code_of(name, hands.in_use));
    }

    void release() { switches().held.reset(); }

    void hold(std::string_view name, int ticks) {
        push(name);
        wait(ticks);
        release();
    }

    /// Takes one tick.
    void tap(std::string_view name) { hold(name, 1); }

    [[nodiscard]] std::string place() const { return std::string(app->place()); }

    /// Goes down the menu to the row that starts so, or throws.
    void find(const std::string& row) {
        for (int tries = 0; place().find(": " + row) == std::string::npos; ++tries) {
            if (tries == 30) {
                throw std::runtime_error("there is no row " + row + " near " + place());
            }
            tap("down");
        }
    }

    /// Chooses each of these rows in turn.
    void choose(std::initializer_list<std::string> rows) {
        for (const std::string& row : rows) {
            find(row);
            tap(hands.in_use == Device::keyboard ? "enter" : "a");
        }
    }

    /// Leaves menus until the title, or the pause menu, is reached.
    void back_out() {
        while (!place().starts_with("TO") && !place().starts_with("PAUSED")) {
            tap(hands.in_use == Device::keyboard ? "escape" : "b");
        }
    }

    /// Pauses by holding both buttons.
    void pause() {
        push("b");
        hold("a", 180);
        wait(1);
    }

    /// Scores this many points in a toy's run, and waits until the results page listens.
    void finish(int points) {
        if (points > 0) {
            hold("a", points);
        }
        wait(Toy::length + crash_ticks);
    }

    const Image& draw(Size size = {320, 240}) { return app->render(screen, size); }

    /// The lines of text in the present frame.
    std::vector<ScreenText> read(Size size = {320, 240}) {
        DrawList& list = screen.begin(size);
        draw(size);
        return read_screen(list);
    }

    /// Those as one text, each between bars: "|PLAY|DAILY RUN|".
    std::string words(Size size = {320, 240}) {
        std::string all = "|";
        for (const ScreenText& line : read(size)) {
            all += line.text + "|";
        }
        return all;
    }

    bool shows(const std::string& part) { return words().find(part) != std::string::npos; }

    /// Clicks or taps a line of text, `offset` from its middle, or throws.
    void click_text(const std::string& text, Size size = {320, 240}, Vec2 offset = {}) {
        for (const auto& [line, box] : read(size)) {
            if (line == text) {
                hands.mouse = {.at = Vec2{to_float(2 * box.x + box.width) / 2 + offset.x,
                                          to_float(2 * box.y + box.height) / 2 + offset.y},
                               .click = true};
                wait(1);
                return;
            }
        }
        throw std::runtime_error("there is no " + text + " in " + words(size));
    }

    /// What the toy on the screen is drawn from.
    ToyFrame look() {
        draw({8, 8});
        return toy_frame();
    }

    /// A toy's board, as a new start of the program would read it.
    [[nodiscard]] std::vector<Score> saved(const Board& board = {"toy"}) {
        return ScoreBook(disk, [](const std::string&) {}).scores().top(board);
    }

private:
    Switches& switches() { return hands.in_use == Device::keyboard ? hands.keys : hands.pad; }

    std::span<const GameInfo> games_;
    std::uint64_t seeds_ = 100;
};

} // namespace halfspace::test
