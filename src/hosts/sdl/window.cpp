#include "sdl/window.hpp"

#include "cli/commands.hpp"
#include "content/brand.hpp"
#include "content/image/bitmap.hpp"

#include <SDL.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace halfspace {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

[[noreturn]] void fail(const std::string& what) {
    throw std::runtime_error(what + ": " + SDL_GetError());
}

bool start_video() {
    // Where Wayland cannot work, trying it prints an error of its own.
    if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr && SDL_getenv("WAYLAND_DISPLAY") == nullptr) {
        std::string others;
        for (int index = 0; index < SDL_GetNumVideoDrivers(); ++index) {
            if (const std::string name = SDL_GetVideoDriver(index); name != "wayland") {
                others += (others.empty() ? "" : ",") + name;
            }
        }
        // A hint gives way to the user's variable of the same name.
        SDL_SetHint("SDL_VIDEODRIVER", others.c_str());
    }
    return SDL_Init(SDL_INIT_VIDEO) == 0;
}

// SDL's video, for as long as this lives.
class Video {
public:
    Video() : started_(start_video()) {}
    ~Video() { SDL_Quit(); }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;

    [[nodiscard]] bool started() const { return started_; }
    [[nodiscard]] std::string driver() const { return started_ ? SDL_GetCurrentVideoDriver() : ""; }

    // With no display SDL does not fail: it picks a driver that shows nothing.
    [[nodiscard]] bool shows() const {
        const std::string name = driver();
        return started_ && name != "offscreen" && name != "dummy" && name != "evdev";
    }

private:
    bool started_;
};

constexpr Size smallest_window{320, 240};

// Unless it is given, the largest whole multiple of the standard picture that leaves some of the
// desktop free.
Size first_size(const WindowShape& shape) {
    SDL_Rect desktop{};
    // With no window system, any other size would ask for another video mode.
    if (shape.whole_display && SDL_GetDisplayBounds(0, &desktop) == 0) {
        return {desktop.w, desktop.h};
    }
    SDL_GetDisplayUsableBounds(0, &desktop);
    if (shape.size != Size{}) {
        // It may have been saved on a larger display.
        return {std::max(std::min(shape.size.width, desktop.w), smallest_window.width),
                std::max(std::min(shape.size.height, desktop.h), smallest_window.height)};
    }
    const int scale = std::max(1, std::min(desktop.w * 9 / 10 / standard_size.width,
                                           desktop.h * 9 / 10 / standard_size.height));
    return {standard_size.width * scale, standard_size.height * scale};
}

void set_icon(SDL_Window* window) {
    Bitmap picture = *Bitmaps().decode(brand().icon, "the icon");
    const Owned<SDL_Surface> icon(
        SDL_CreateRGBSurfaceWithFormatFrom(picture.texels.data(), picture.width, picture.height, 32,
                                           4 * picture.width, SDL_PIXELFORMAT_ARGB8888),
        SDL_FreeSurface);
    SDL_SetWindowIcon(window, icon.get());
}

// Whether the "accelerated" renderer is OpenGL done on the CPU.
bool is_emulated(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer, &info);
    if (!std::string_view(info.name).starts_with("opengl")) {
        return false;
    }
    constexpr unsigned gl_renderer = 0x1f01;
    const auto get_string =
        reinterpret_cast<const char*(SDLCALL*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
    const char* const name = get_string != nullptr ? get_string(gl_renderer) : nullptr;
    return name != nullptr &&
           (SDL_strstr(name, "llvmpipe") != nullptr || SDL_strstr(name, "softpipe") != nullptr);
}

} // namespace

struct Window::Handles {
    Video video;
    Owned<SDL_Window> window{nullptr, SDL_DestroyWindow};
    Owned<SDL_Renderer> renderer{nullptr, SDL_DestroyRenderer};
    Owned<SDL_Texture> texture{nullptr, SDL_DestroyTexture};
    Size texture_size;
    int lines = standard_size.height;
    Scaling scaling = Scaling::integer;
    bool fullscreen = false;
    bool vsync = true;
    bool accelerated = false;
    bool cursor = true;

    bool open(const std::string& title, Size size, Uint32 renderer_flags) {
        renderer.reset();
        window.reset(SDL_CreateWindow(
            title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
            SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
        if (window) {
            renderer.reset(SDL_CreateRenderer(window.get(), -1, renderer_flags));
        }
        accelerated = (renderer_flags & SDL_RENDERER_ACCELERATED) != 0;
        return renderer != nullptr;
    }

    // In real pixels, of which a HiDPI window has more than it has points.
    [[nodiscard]] Size pixels() const {
        Size size;
        SDL_GetRendererOutputSize(renderer.get(), &size.width, &size.height);
        return size;
    }

    [[nodiscard]] Vec2 pixels_a_point() const {
        Size points;
        SDL_GetWindowSize(window.get(), &points.width, &points.height);
        const Size size = pixels();
        return {to_float(size.width) / to_float(std::max(points.width, 1)),
                to_float(size.height) / to_float(std::max(points.height, 1))};
    }
};

std::optional<std::string> find_display() {
    const Video video;
    return video.shows() ? std::optional(video.driver()) : std::nullopt;
}

Window::Window(const std::string& title, const WindowShape& shape)
    : sdl_(std::make_unique<Handles>()) {
    // Whoever names a driver that shows nothing means it.
    const bool driver_named = SDL_getenv("SDL_VIDEODRIVER") != nullptr &&
                              sdl_->video.driver() == SDL_getenv("SDL_VIDEODRIVER");
    if (!sdl_->video.started() || !(sdl_->video.shows() || driver_named)) {
        throw std::runtime_error("there is no display to open a window on; '" +
                                 std::string(brand().name) +
                                 " run GAME --sheet FILE.png' needs none");
    }
    // The keyboard still works if this fails.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    // Or an input method would take the letter keys.
    SDL_StopTextInput();

    // Without a GPU, X11 takes plain pixels several times faster than emulated OpenGL.
    const bool may_skip_gl =
        sdl_->video.driver() == "x11" && SDL_GetHint(SDL_HINT_RENDER_DRIVER) == nullptr;
    const Size size = first_size(shape);
    if (!sdl_->open(title, size, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC) ||
        (may_skip_gl && is_emulated(sdl_->renderer.get()))) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        if (!sdl_->open(title, size, SDL_RENDERER_SOFTWARE)) {
            fail("cannot open a window");
        }
    }
    SDL_SetWindowMinimumSize(sdl_->window.get(), smallest_window.width, smallest_window.height);
    set_icon(sdl_->window.get());
    first_shape_ = shape_ = {size, shape.maximised};
}

void Window::show() {
    SDL_ShowWindow(sdl_->window.get());
    if (shape_.maximised) {
        SDL_MaximizeWindow(sdl_->window.get());
    }
}

Window::~Window() = default;

Events Window::poll() {
    Events events = controls_.poll();
    const Uint32 flags = SDL_GetWindowFlags(sdl_->window.get());
    if (!sdl_->fullscreen && (flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MINIMIZED)) == 0) {
        shape_.maximised = (flags & SDL_WINDOW_MAXIMIZED) != 0;
        if (!shape_.maximised) {
            SDL_GetWindowSize(sdl_->window.get(), &shape_.size.width, &shape_.size.height);
        }
    }
    return events;
}

void Window::apply(const Settings& settings) {
    controls_.apply(settings.keys);
    sdl_->lines = settings.resolution;
    sdl_->scaling = settings.scaling;
    if (const bool full = settings.fullscreen; std::exchange(sdl_->fullscreen, full) != full) {
        SDL_SetWindowFullscreen(sdl_->window.get(), full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (std::exchange(sdl_->vsync, settings.vsync) != settings.vsync && sdl_->accelerated) {
        SDL_RenderSetVSync(sdl_->renderer.get(), settings.vsync ? 1 : 0);
    }
}

void Window::show_cursor(bool shown) {
    if (std::exchange(sdl_->cursor, shown) != shown) {
        SDL_ShowCursor(shown ? SDL_ENABLE : SDL_DISABLE);
    }
}

bool Window::visible() const {
    constexpr Uint32 unseen = SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN;
    return (SDL_GetWindowFlags(sdl_->window.get()) & unseen) == 0;
}

Fit Window::fit() const {
    return fit_window(sdl_->pixels(), sdl_->lines, sdl_->scaling);
}

void Window::present(const Image& picture) {
    SDL_Renderer* const renderer = sdl_->renderer.get();
    const Size size = picture.size();
    if (sdl_->texture_size != size) {
        sdl_->texture.reset(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888,
                                              SDL_TEXTUREACCESS_STREAMING, size.width,
                                              size.height));
        if (!sdl_->texture) {
            fail("cannot show the picture");
        }
        sdl_->texture_size = size;
    }
    const Fit fit = this->fit();
    controls_.aim(fit, sdl_->pixels_a_point());
    const SDL_Rect place{fit.x, fit.y, fit.shown.width, fit.shown.height};
    // Scan lines that are stretched unevenly would beat against the display's own.
    const bool smooth = size != fit.picture && place.h % size.height != 0;
    SDL_SetTextureScaleMode(sdl_->texture.get(),
                            smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    SDL_UpdateTexture(sdl_->texture.get(), nullptr, picture.pixels().data(), size.width * 4);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, sdl_->texture.get(), nullptr, &place);
    SDL_RenderPresent(renderer);
}

bool Window::waits_for_display() const {
    return sdl_->accelerated && sdl_->vsync;
}

int Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(sdl_->window.get()), &mode);
    return mode.refresh_rate;
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(sdl_->window.get())) {
        SDL_SetWindowTitle(sdl_->window.get(), title.c_str());
    }
}

} // namespace halfspace
