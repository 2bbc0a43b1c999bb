// The desktop's window. Each frame, poll() takes the events, controls() gives the keys and pads
// for a tick, fit() says what size to draw, and present() shows the picture.
#pragma once

#include "arcade/video/fit.hpp"
#include "sdl/controls.hpp"

#include <memory>
#include <optional>
#include <string>

namespace halfspace {

/// How a window opens.
struct WindowShape {
    /// In points, while it is not maximised. With none, it takes most of the desktop.
    Size size{};
    bool maximised = false;
    /// For a handheld, which has no desktop.
    bool whole_display = false;
    bool operator==(const WindowShape&) const = default;
};

/// A resizable window that shows pictures with whole, sharp pixels. Open one at a time.
class Window {
public:
    /// Throws if there is no display.
    explicit Window(const std::string& title, const WindowShape& shape = {});
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// It is hidden until this is called.
    void show();

    /// Takes what has happened since the last call. It never waits.
    [[nodiscard]] Events poll();

    /// The keyboard and the pads, as of the last poll.
    [[nodiscard]] Controls& controls() { return controls_; }

    /// False while the window is minimised, and there is no point in drawing.
    [[nodiscard]] bool visible() const;

    /// The shape that the user has given it, if that is not the one it opened with. It asks
    /// nothing of the display, which may have gone.
    [[nodiscard]] std::optional<WindowShape> new_shape() const {
        return shape_ != first_shape_ ? std::optional(shape_) : std::nullopt;
    }

    /// Follows the settings of resolution, scaling, fullscreen and vsync, and the keys' bindings.
    void apply(const Settings& settings);

    /// Shows or hides the mouse's cursor, which shows at first.
    void show_cursor(bool shown);

    /// The size of picture that fills the window now, and where it goes.
    [[nodiscard]] Fit fit() const;

    /// Shows a picture of that size, or a multiple of it. With a GPU and vsync it waits for the
    /// display; without, it does not.
    void present(const Image& picture);

    /// Whether present() waits for the display.
    [[nodiscard]] bool waits_for_display() const;

    /// That of the display that it is on, in hertz, or 0 if that is not known.
    [[nodiscard]] int refresh_rate() const;

    /// Changes the text of the title bar.
    void set_title(const std::string& title);

private:
    struct Handles;
    std::unique_ptr<Handles> sdl_;
    Controls controls_;
    WindowShape first_shape_;
    WindowShape shape_;
};

} // namespace halfspace
