// What App draws over every page: messages that show for a while at the top of the screen, and the
// meter of frame times that F3 turns on.
#pragma once

#include "arcade/ui/style.hpp"
#include "world/archive.hpp"

#include <deque>
#include <string>

namespace halfspace {

/// Shows messages one after another, each for long enough to be read.
class Toasts {
public:
    /// Queues news, which gives way to whatever comes next.
    void tell(std::string text) { add({std::move(text), false}); }

    /// Queues a message about trouble.
    void warn(std::string text) { add({std::move(text), true}); }

    /// Shows trouble ahead of all else, until it is replaced; "" takes it away. No save state has
    /// it.
    void pin(std::string text) { pinned_ = std::move(text); }

    /// Takes away any news, and leaves trouble.
    void drop_news();

    /// Lets a tick pass, and returns whether what shows has changed since the last.
    bool tick();

    /// The message on show, or "".
    [[nodiscard]] std::string_view text() const;

    /// Adds it over what the list holds. Over a game in play, news avoids the game's text if it
    /// can.
    void draw(DrawList& list, const Style& style, bool in_play) const;

    /// Saves or loads the messages.
    void serialize(Archive& archive);

private:
    struct Toast {
        std::string text;
        bool trouble = false;
    };

    void add(Toast toast);

    std::deque<Toast> queue_;
    std::size_t age_ = 0;
    std::string pinned_;
};

/// The times of the last frames, as figures and a graph.
class FrameMeter {
public:
    /// Notes a frame: the seconds of work in it, and the seconds since the one before.
    void add(float work, float interval);

    /// Adds the figures, with the rasterizer's counts for the last frame.
    void draw(DrawList& list, const Style& style, const raster::Stats& stats) const;

private:
    struct Sample {
        float work = 0;
        float interval = 0;
    };
    std::array<Sample, 120> samples_{};
    /// Where the next goes, and how many there are.
    std::size_t next_ = 0;
    std::size_t count_ = 0;
};

} // namespace halfspace
