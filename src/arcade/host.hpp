// What the arcade asks of the machine that it runs on: the date, random numbers, rumble, a way to
// hand over files, and which options make sense there. A host fills in a Host and gives it to App.
// docs/develop/porting.md says what becomes of each member that is left out.
#pragma once

#include "arcade/video/screen.hpp"
#include "records/date.hpp"
#include "records/mods/mod_source.hpp"
#include "records/replay/replay.hpp"
#include "records/settings/settings.hpp"

#include <functional>
#include <map>
#include <set>

namespace halfspace {

/// The options that do nothing on some hosts.
enum class Option : std::uint8_t {
    keyboard,
    pad,
    dead_zone,
    rumble,
    resolution,
    scaling,
    fullscreen,
    vsync,
    crt,
    smooth
};

/// What a save state is being saved or loaded for, if the host knows.
enum class StateUse : std::uint8_t {
    /// A state from another data folder brings its boards with it, in case it is a peer's.
    unknown,
    /// The player's own boards show, wherever the state came from.
    player,
    /// All peers show the boards and the date of the state, and no replay from storage.
    netplay,
};

/// The keys and values of a link, such as "seed" and "7".
using LinkFields = std::map<std::string, std::string>;

/// A host fills in what it can offer; the defaults suit a test.
struct Host {
    /// For the daily seed and the scores.
    std::function<Date()> today = [] { return Date{}; };
    /// A random number. Those of new runs are all drawn from the first.
    std::function<std::uint64_t()> new_seed = [] { return std::uint64_t{1}; };
    /// What the player's layout prints on the key with this code, or 0 to go by its place.
    std::function<char(int code)> key_label = [](int) { return char{0}; };
    /// Shakes the pads for a moment, from 0 to 1.
    std::function<void(float strength)> rumble = [](float) {};
    /// Hears of each message that the player is shown about storage.
    std::function<void(const std::string& message)> log = [](const std::string&) {};
    /// Is given each run as it ends. It may throw a std::runtime_error, which the player is shown.
    std::function<void(const Replay& replay)> run_ended = [](const Replay&) {};
    /// The bytes of a PNG file. Without it there are no screenshots.
    std::function<std::string(const Image& picture)> encode_png{};
    /// Whether the title offers to quit. A web page has nowhere to quit to.
    bool can_quit = true;
    /// Whether it has a window to set, and keys. If not, the options leave them out.
    bool has_window = true;
    bool has_keyboard = true;
    /// Whether it shows a pad of its own to one player on a touch screen. If not, the arcade does.
    bool has_touch_pad = true;
    /// The settings until the player changes them, and after a reset.
    Settings defaults{};
    /// The options to leave out of the menus, besides those that the flags above leave out.
    std::set<Option> hidden_options{};
    /// Puts a replay's file where the player can get it, and returns a few words that say where.
    /// It may throw a std::runtime_error. Without it the menus offer no SAVE REPLAY.
    std::function<std::string(const std::string& name, std::string_view bytes)> save_replay{};
    /// Hands the player a link for App::follow_link. Without it the menus offer no DARE A FRIEND.
    std::function<void(const LinkFields& fields)> share_link{};
    /// The installed mods, which are in the storage's "mods/". Without it there is no page of mods.
    ModFolder mods{};
};

} // namespace halfspace
