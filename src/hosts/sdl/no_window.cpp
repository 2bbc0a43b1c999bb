// Takes the place of the files that use SDL, in a build without it. A Window then refuses to
// open, so the commands need no second form.
#include "cli/commands.hpp"
#include "sdl/window.hpp"

#include <stdexcept>

namespace halfspace {
namespace {

[[noreturn]] void refuse() {
    throw std::runtime_error("this build has no window (HALFSPACE_WINDOW is off); "
                             "'halfspace run GAME --sheet FILE.png' needs none");
}

} // namespace

struct Window::Handles {};

std::optional<std::string> find_display() {
    return std::nullopt;
}

// clang-format off
Window::Window(const std::string& /*title*/, bool /*whole_display*/) { refuse(); }
Window::~Window() = default;
Events Window::poll() { refuse(); }
bool Window::visible() const { refuse(); }
void Window::obey(const Settings& /*settings*/) { refuse(); }
Fit Window::fit() const { refuse(); }
void Window::present(const Image& /*picture*/) { refuse(); }
void Window::set_title(const std::string& /*title*/) { refuse(); }
Devices Controls::take() { refuse(); }
void menu_command(const Options& /*options*/) { refuse(); }
void play_command(const Options& /*options*/) { refuse(); }
void watch_command(const Options& /*options*/) { refuse(); }
// clang-format on

} // namespace halfspace
