// Takes the place of window.cpp and controls.cpp in a build without SDL. A Window then refuses to
// open, so the commands need no second form.
#include "desktop/window.hpp"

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
Window::Window(const std::string& /*title*/) { refuse(); }
Window::~Window() = default;
Events Window::poll() { refuse(); }
bool Window::visible() const { refuse(); }
Size Window::picture_size() const { refuse(); }
void Window::present(const Image& /*picture*/) { refuse(); }
void Window::set_title(const std::string& /*title*/) { refuse(); }
Input Controls::take_input() { refuse(); }
DeviceNames Controls::names() const { refuse(); }
// clang-format on

} // namespace halfspace
