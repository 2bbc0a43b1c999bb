// The desktop window. Only this and the controls know about SDL.
#pragma once

#include "arcade/video/fit.hpp"
#include "sdl/controls.hpp"

#include <memory>
#include <string>

namespace halfspace {

/// A resizable window that shows pictures with whole, sharp pixels. Open one at a time.
class Window {
public:
    /// Throws if there is no display. `whole_display` is for a handheld, which has no desktop.
    explicit Window(const std::string& title, bool whole_display = false);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Takes what has happened since the last call. It never waits.
    [[nodiscard]] Events poll();

    /// The keyboard and the pads, as of the last poll.
    [[nodiscard]] Controls& controls() { return controls_; }

    /// False while the window is minimised, and there is no point in drawing.
    [[nodiscard]] bool visible() const;

    /// Follows the settings of resolution, scaling, fullscreen and vsync.
    void obey(const Settings& settings);

    /// Shows or hides the mouse's cursor, which shows at first.
    void show_cursor(bool shown);

    /// The size of picture that fills the window now, and where it goes.
    [[nodiscard]] Fit fit() const;

    /// Shows a picture of that size, or a multiple of it. With a GPU and vsync it waits for the
    /// display; without, it does not.
    void present(const Image& picture);

    /// Changes the text of the title bar.
    void set_title(const std::string& title);

private:
    struct Handles;
    std::unique_ptr<Handles> sdl_;
    Controls controls_;
};

} // namespace halfspace
