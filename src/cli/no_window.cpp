// Takes the place of src/hosts/sdl in a build without SDL.
#include "cli/commands.hpp"

#include "content/brand.hpp"

#include <stdexcept>

namespace halfspace {
namespace {

[[noreturn]] void refuse() {
    throw std::runtime_error("this build has no window (HALFSPACE_WINDOW is off); '" +
                             std::string(brand().name) + " run GAME --sheet FILE.png' needs none");
}

} // namespace

std::optional<std::string> find_display() {
    return std::nullopt;
}

void menu_command(const Options& /*options*/) {
    refuse();
}

void play_command(const Options& /*options*/) {
    refuse();
}

void watch_command(const Options& /*options*/) {
    refuse();
}

void show_in_window(Viewer& /*viewer*/, bool /*several_models*/) {
    refuse();
}

} // namespace halfspace
