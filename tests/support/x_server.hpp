// A private X server, with a keyboard to press and a screen to look at.
#pragma once

#include "support/picture.hpp"
#include "support/process.hpp"

#include <memory>

namespace halfspace::test {

/// Xvfb on a free display, with no window manager. It expects one window at most.
class XServer {
public:
    /// Starts a screen of this size, or throws.
    explicit XServer(Size size);
    ~XServer();
    XServer(const XServer&) = delete;
    XServer& operator=(const XServer&) = delete;

    /// "DISPLAY=:N", to put before a command.
    [[nodiscard]] const std::string& variable() const { return variable_; }

    /// Runs xdotool, or throws.
    void xdotool(const Words& arguments) const;

    /// Tells the window that a key, such as "F3", was tapped. It is quicker than xdotool.
    void send_key(const char* name) const;

    /// Whether any of the mouse's cursor can be seen.
    [[nodiscard]] bool shows_cursor() const;

    /// The number of the window on show, or 0.
    [[nodiscard]] unsigned long window() const;

    /// The number of the window behind all others.
    [[nodiscard]] unsigned long root() const;

    /// The window's title, or nothing.
    [[nodiscard]] std::string title() const;

    /// The window's icon, which has no pixels if there is none.
    [[nodiscard]] Picture icon() const;

    /// Ends the server, as when a session crashes. Nothing else may be called after this.
    void stop();

    /// What the window shows now.
    [[nodiscard]] Picture screenshot() const;

private:
    // Xlib's header is kept out of here: it defines Status and other common words as macros.
    struct Connection;
    Process server_;
    std::string variable_;
    std::unique_ptr<Connection> connection_;
};

} // namespace halfspace::test
