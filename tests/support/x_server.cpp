#include "support/x_server.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/Xfixes.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <stdexcept>

namespace halfspace::test {

struct XServer::Connection {
    std::unique_ptr<Display, int (*)(Display*)> display;
};

XServer::XServer(Size size)
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               std::to_string(size.width) + "x" + std::to_string(size.height) + "x24"}) {
    if (!eventually([this] { return server_.out().ends_with('\n'); })) {
        throw std::runtime_error("Xvfb did not start: " + server_.wait().err);
    }
    const std::string name = ":" + std::to_string(std::stoi(server_.out()));
    variable_ = "DISPLAY=" + name;
    connection_ =
        std::make_unique<Connection>(Connection{{XOpenDisplay(name.c_str()), XCloseDisplay}});
    if (!connection_->display) {
        throw std::runtime_error("cannot connect to Xvfb on " + name);
    }
    // A window may go between two requests. The request then fails, which must not end the test.
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
}

XServer::~XServer() = default;

void XServer::xdotool(const Words& arguments) const {
    Words command{variable_, "xdotool"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    if (const Ending outcome = Process(command).wait(); outcome.code != 0) {
        throw std::runtime_error("xdotool failed: " + outcome.err);
    }
}

void XServer::send_key(const char* name) const {
    Display* const display = connection_->display.get();
    XEvent event{};
    event.xkey.window = window();
    event.xkey.keycode = XKeysymToKeycode(display, XStringToKeysym(name));
    for (const int type : {KeyPress, KeyRelease}) {
        event.type = type;
        XSendEvent(display, event.xkey.window, False, KeyPressMask | KeyReleaseMask, &event);
    }
    XSync(display, False);
}

bool XServer::shows_cursor() const {
    XFixesCursorImage* const image = XFixesGetCursorImage(connection_->display.get());
    if (image == nullptr) {
        throw std::runtime_error("cannot see the cursor");
    }
    const std::span pixels(image->pixels, std::size_t{image->width} * image->height);
    const bool seen = std::any_of(pixels.begin(), pixels.end(),
                                  [](unsigned long argb) { return (argb >> 24 & 0xff) != 0; });
    XFree(image);
    return seen;
}

unsigned long XServer::root() const {
    return XDefaultRootWindow(connection_->display.get());
}

unsigned long XServer::window() const {
    Display* const display = connection_->display.get();
    Window unused = 0;
    Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display, root(), &unused, &unused, &children, &count);
    Window shown = 0;
    for (const Window child : std::span(children, count)) {
        if (XWindowAttributes state;
            XGetWindowAttributes(display, child, &state) != 0 && state.map_state == IsViewable) {
            shown = child;
        }
    }
    XFree(children);
    return shown;
}

std::string XServer::title() const {
    XTextProperty name{};
    if (XGetWMName(connection_->display.get(), window(), &name) == 0) {
        return "";
    }
    std::string title(name.value, name.value + name.nitems);
    XFree(name.value);
    return title;
}

Picture XServer::icon() const {
    Display* const display = connection_->display.get();
    Atom type = 0;
    int format = 0;
    unsigned long count = 0;
    unsigned long unread = 0;
    unsigned char* bytes = nullptr;
    XGetWindowProperty(display, window(), XInternAtom(display, "_NET_WM_ICON", False), 0, 1 << 20,
                       False, AnyPropertyType, &type, &format, &count, &unread, &bytes);
    // The width, the height and the pixels.
    const std::span numbers(reinterpret_cast<const unsigned long*>(bytes), count);
    Picture picture;
    if (numbers.size() > 2) {
        picture = {{static_cast<int>(numbers[0]), static_cast<int>(numbers[1])},
                   {numbers.begin() + 2, numbers.end()}};
    }
    XFree(bytes);
    return picture;
}

void XServer::stop() {
    connection_.reset();
    server_.signal(SIGTERM);
    server_.wait();
}

Picture XServer::screenshot() const {
    Display* const display = connection_->display.get();
    const Window shown = window();
    XWindowAttributes state{};
    XGetWindowAttributes(display, shown, &state);
    XImage* const image = XGetImage(display, shown, 0, 0, static_cast<unsigned>(state.width),
                                    static_cast<unsigned>(state.height), AllPlanes, ZPixmap);
    if (image == nullptr) {
        throw std::runtime_error("there is no window to take a screenshot of");
    }
    // A 24-bit screen on this machine: packed rows of 0x00RRGGBB in our own byte order.
    Picture picture{{state.width, state.height}, {}};
    picture.pixels.resize(static_cast<std::size_t>(state.width) *
                          static_cast<std::size_t>(state.height));
    std::memcpy(picture.pixels.data(), image->data, picture.pixels.size() * sizeof(Color));
    XDestroyImage(image);
    for (Color& pixel : picture.pixels) {
        pixel |= 0xff000000;
    }
    return picture;
}

} // namespace halfspace::test
