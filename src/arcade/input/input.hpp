// The player's input, from what a host reports to what it means. A host fills in a Devices for each
// tick. The Pointer takes from it what the mouse or a finger does in the menus, and the InputMapper
// applies the bindings to the rest, which gives a game its Input and a menu its steps.
#pragma once

#include "draw/draw_list.hpp"
#include "records/settings/settings.hpp"
#include "world/archive.hpp"

#include <array>
#include <bitset>
#include <optional>

namespace halfspace {

/// What a player can hold. A touch screen shows a d-pad, A, B, REWIND, CAMERA and PAUSE, and
/// reports them in Devices::pad as a pad's d-pad, A, B, X, Y and Start. They cannot be rebound.
enum class Device : std::uint8_t { keyboard, pad, touch };

/// The keys or buttons of a device, by the codes of records/settings/settings.hpp.
struct Switches {
    std::bitset<512> held{};
    /// Those that went down since the last tick, even if they are up again.
    std::bitset<512> pressed{};
};

/// The mouse as it works the menus. A finger is one that clicks and never moves.
struct Mouse {
    /// Where it is, in the picture's pixels, which may be outside the picture. See to_picture.
    std::optional<Vec2> at{};
    /// The player has moved it since the last tick. A window that moves under it does not count.
    bool moved = false;
    /// The left button has gone down since the last tick, or the right.
    bool click = false;
    bool back = false;
    /// -1, 0 or 1: a notch of the wheel, away from the player.
    int wheel = 0;
    /// A finger, or the left button, is down.
    bool held = false;

    /// Whether the player has done any of these.
    [[nodiscard]] bool active() const { return moved || click || back || wheel != 0; }
};

/// A finger on the picture, in the picture's pixels.
struct TouchPoint {
    /// Where it came down, and where it is now.
    Vec2 from{};
    Vec2 at{};
    /// It came down since the last tick. It is then reported even if it is up again.
    bool fresh = false;
};

/// All the input of one tick.
struct Devices {
    /// How far a stick can be pushed.
    static constexpr int stick_reach = 32767;
    static constexpr std::size_t most_fingers = 10;

    Switches keys{};
    /// The first pad.
    Switches pad{};
    /// Right and up.
    int stick_x = 0;
    int stick_y = 0;
    /// The label of a letter or digit key that was pressed, or 0.
    char typed = 0;
    /// The platform's own shortcut for it was pressed, such as Alt+Enter.
    bool toggle_fullscreen = false;
    /// The one that the player touched last.
    Device in_use = Device::keyboard;
    /// The second pad. It does all that the first does, unless a second player is in the game.
    Switches pad_2{};
    int stick_2_x = 0;
    int stick_2_y = 0;
    /// The mouse's buttons, or the halves of a touch screen: held, or pressed since the last tick.
    bool mouse_left = false;
    bool mouse_right = false;
    /// A host that leaves this out has menus that take no mouse.
    Mouse mouse{};
    /// The width of a fingertip in the picture's pixels. With Device::touch, no target is smaller.
    int fingertip = 0;
    /// Whether the pad in use has a Start or a Back button. If not, holding A and B pauses.
    bool pad_has_pause = false;
    /// Every finger on the picture, in any order, for the pads that the arcade draws there.
    std::array<std::optional<TouchPoint>, most_fingers> fingers{};
};

/// The steps that every menu is worked by. Each goes with the Control of the same number.
enum class Move : std::uint8_t { up, down, left, right, confirm, cancel };

/// The code of Escape, which cannot be bound: it always pauses or goes back.
inline constexpr int escape_key = 41;

/// What the labels of a touch screen's buttons give.
[[nodiscard]] const Bindings& touch_bindings();

/// Applies the bindings. Whatever they are, the arrows, Enter and Escape, and a pad's d-pad, A and
/// B work the menus, so no player can be locked out.
class InputMapper {
public:
    /// Takes in one tick.
    void read(const Devices& devices, const Settings& settings);

    /// What the host gave.
    [[nodiscard]] const Devices& devices() const { return devices_; }

    /// The six buttons and the stick, less its dead zone.
    [[nodiscard]] Input basic_input() const { return input_; }

    /// All that a run with these controls is given.
    [[nodiscard]] Input game_input(const Settings& settings, const ControlScheme& scheme) const;

    /// The second player's six buttons and stick, in the places of the first's.
    [[nodiscard]] Input second_input(const Settings& settings) const;

    /// Whether a control is down in such a run.
    [[nodiscard]] bool held(Control control, const Settings& settings,
                            const ControlScheme& scheme) const;

    /// The device that a second player touched last.
    [[nodiscard]] Device second_device() const { return second_device_; }

    /// Whether a control is down, or has just gone down.
    [[nodiscard]] bool held(Control control) const { return held_[index(control)]; }
    [[nodiscard]] bool pressed(Control control) const { return pressed_[index(control)]; }

    /// Whether a menu should take this step now. Directions repeat while they are held.
    [[nodiscard]] bool moved(Move move) const { return moved_[index(move)]; }
    [[nodiscard]] bool held(Move move) const { return move_ticks_[index(move)] > 0; }

    /// Keeps the directions that are held now from repeating: they were meant for another page.
    void stop_repeats() { stale_.set(); }

    /// -1, 0 or 1: the step to the right, and the step down.
    [[nodiscard]] int across() const { return int{moved(Move::right)} - int{moved(Move::left)}; }
    [[nodiscard]] int down() const { return int{moved(Move::down)} - int{moved(Move::up)}; }

    /// Whether a control is down by a key or button that the menus use too. As a shortcut in a
    /// menu, it then gives way.
    [[nodiscard]] bool gives_way(Control control, const Settings& settings) const;

    /// Whether anything has just been pressed.
    [[nodiscard]] bool any_press() const;

    /// Whether anything is held, pushed or moved.
    [[nodiscard]] bool touched() const;

    /// The code to name on the screen for a step in a menu, on the device in use.
    [[nodiscard]] int code_of(Move move, const Settings& settings) const;

    /// Whether the device in use has no button that pauses.
    [[nodiscard]] bool lacks_pause(const Settings& settings) const;

    /// The bindings of both pads: the player's, or a touch screen's.
    [[nodiscard]] const Bindings& pad_bindings(const Settings& settings) const;

    /// Saves or loads what is held, and for how long.
    void serialize(Archive& archive);

private:
    template <class Enum>
    static constexpr std::size_t index(Enum value) {
        return static_cast<std::size_t>(value);
    }

    void read_moves(const Settings& settings);

    Devices devices_;
    Input input_;
    std::bitset<control_names.size()> held_;
    std::bitset<control_names.size()> pressed_;
    std::bitset<button_count> moved_;
    std::bitset<button_count> stale_;
    std::array<int, button_count> move_ticks_{};
    Device second_device_ = Device::keyboard;
    bool fresh_move_ = false;
};

/// Something on the screen that the mouse can work.
struct Hotspot {
    /// `less` and `more` are the arrows of a value or a letter. `scroll` moves a long list by a
    /// line, and `page` turns to another part of it. `back` counts as a right click.
    enum class Kind : std::uint8_t { row, less, more, page, scroll, game, letter, timeline, back };

    Kind kind = Kind::row;
    /// Which row, game or letter; for `scroll`, -1 is up and 1 is down.
    int index = 0;
    /// In dots.
    raster::Rect area{};
};

/// Pages offer their spots as they draw, so a click lands on what the player saw, at any size of
/// picture. None of this is in a save state: the hosts that have those give no Mouse.
class Pointer {
public:
    /// Takes in one tick, and returns what is left for the InputMapper. In play the mouse only
    /// steers.
    [[nodiscard]] Devices read(Devices devices, bool playing);

    /// Forgets the spots, as a new frame is begun.
    void begin(const DrawList& list);

    /// Forgets the spots, as the page that offered them is no longer on top. If a click did that,
    /// the second half of a double click is ignored: it was not meant for the new page.
    void forget();

    /// Adds a spot, over those that are there.
    void offer(const Hotspot& spot);

    /// Hands the menus back to the keys and the pad, until the mouse moves again.
    void deactivate() { in_use_ = false; }

    /// Whether the mouse has moved since any key or button was pressed.
    [[nodiscard]] bool in_use() const { return in_use_; }

    /// Whether a host should show its cursor: not in play, and not while the mouse lies still.
    [[nodiscard]] bool shows() const { return in_use_ && still_ticks_ < cursor_timeout; }

    /// What it is over, while it is in use or is being worked.
    [[nodiscard]] std::optional<Hotspot> over() const;

    /// Whether the left button has just gone down, and whether it has stayed down since.
    [[nodiscard]] bool clicked() const { return mouse_.click; }
    [[nodiscard]] bool held() const { return spent_left_ || mouse_.held; }

    /// -1, 0 or 1: a notch of the wheel, away from the player.
    [[nodiscard]] int wheel() const { return mouse_.wheel; }

    /// How far along a spot of this kind it is, from 0 to 1, if the click that is held began there.
    [[nodiscard]] std::optional<float> dragged(Hotspot::Kind kind) const;

private:
    // In ticks.
    static constexpr int cursor_timeout = 3 * 60;

    static constexpr int double_click_ticks = 30;

    // The longest list has about thirty rows, of which a few have arrows.
    std::array<Hotspot, 64> spots_{};
    std::size_t count_ = 0;
    /// Pixels to a dot, in the last frame.
    int dot_ = 1;
    Mouse mouse_;
    std::optional<Hotspot> grabbed_;
    /// Where the click was that changed the page, and for how much longer another there is ignored.
    Vec2 spent_at_;
    int spent_ticks_ = 0;
    int still_ticks_ = 0;
    bool in_use_ = false;
    /// A button that has worked a menu does not steer until it is pressed again.
    bool spent_left_ = false;
    bool spent_right_ = false;
};

} // namespace halfspace
