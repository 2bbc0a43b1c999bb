#include "arcade/pages/pages.hpp"
#include "arcade/ui/menu.hpp"

#include <algorithm>

namespace halfspace {
namespace {

Bindings Settings::* bindings_of(Device device) {
    return device == Device::pad ? &Settings::pad : &Settings::keys;
}

// Such as "turn left" and "player 2 fire".
std::string row_name(Control control) {
    std::string name(control_names[static_cast<std::size_t>(control)]);
    std::replace(name.begin(), name.end(), '_', ' ');
    return control >= Control::up_2 ? "player 2 " + name.substr(0, name.find(' ')) : name;
}

// Waits for the key or button that is to work a control. With two buttons there is none to spare
// for cancelling, so it gives up by itself.
class CapturePage final : public Page {
public:
    CapturePage(Cabinet& cabinet, Device device, Control control)
        : Page(cabinet, {PageKind::capture, nullptr,
                         2 * static_cast<int>(control) + static_cast<int>(device)}),
          device_(device), control_(control) {}

    void tick() override {
        const Devices& devices = cabinet_.panel.devices();
        const auto pressed = device_ == Device::pad ? devices.pad.pressed | devices.pad_2.pressed
                                                    : devices.keys.pressed;
        cabinet_.stir(Motion::backdrop);
        if (pressed.any() && !devices.keys.pressed[escape_key]) {
            int code = 0;
            while (!pressed[static_cast<std::size_t>(code)]) {
                ++code;
            }
            bind(code);
            cabinet_.pages.close();
        } else if (--ticks_left_ == 0 || cabinet_.panel.moved(Move::cancel)) {
            cabinet_.mixer.play("back");
            cabinet_.pages.close();
        }
    }

    void draw(DrawList& list) const override {
        const Style& style = cabinet_.style;
        const raster::Rect inside = style.card(list, control_name(), 180, 34);
        list.text(list.width() / 2, inside.y + 6,
                  device_ == Device::pad ? "PRESS A PAD BUTTON" : "PRESS A KEY",
                  {white, Align::centre});
        list.rect({inside.x, inside.y + 24, inside.width, 3}, style.frame);
        list.rect({inside.x, inside.y + 24, inside.width * ticks_left_ / wait_ticks, 3},
                  style.accent);
        style.footer(list, {{"WAIT", "TO KEEP IT AS IT IS"}});
    }

    void keep(Archive& archive) override { archive.number(ticks_left_, 1, wait_ticks); }
    [[nodiscard]] Label place() const override { return Label("BIND: ", control_name()); }
    [[nodiscard]] bool takes_all_keys() const override { return true; }

private:
    static constexpr int wait_ticks = 300;

    [[nodiscard]] std::string control_name() const { return row_name(control_); }

    void bind(int code) {
        const Bindings& before = cabinet_.settings().*bindings_of(device_);
        Bindings after = before;
        after.rebind(control_, code);
        for (std::size_t control = 0; control < button_count; ++control) {
            if (after.codes[control].empty() && !before.codes[control].empty()) {
                cabinet_.mixer.play("deny");
                cabinet_.toasts.tell("THAT IS THE ONLY BUTTON FOR " +
                                     std::string(control_names[control]));
                return;
            }
        }
        cabinet_.mixer.play("select");
        cabinet_.set(bindings_of(device_), after);
    }

    Device device_;
    Control control_;
    int ticks_left_ = wait_ticks;
};

// The first of a control's buttons, and as many more as there is room for.
Label bound_names(const Cabinet& cabinet, Device device, Control control) {
    constexpr std::size_t room = 18;
    Label names;
    for (const int code : (cabinet.settings().*bindings_of(device))[control]) {
        const bool first = std::string_view(names).empty();
        const Label longer(names, first ? "" : ", ", cabinet.name(device, code));
        if (first || std::string_view(longer).size() <= room) {
            names = longer;
        }
    }
    return std::string_view(names).empty() ? Label("-") : names;
}

std::unique_ptr<Page> make_bindings(Cabinet& cabinet, Device device) {
    std::vector<Row> rows;
    const std::size_t count = device == Device::pad ? pad_control_count : control_names.size();
    for (std::size_t index = 0; index < count; ++index) {
        const auto control = static_cast<Control>(index);
        rows.push_back(
            {row_name(control),
             [&cabinet, device, control] {
                 cabinet.pages.open(std::make_unique<CapturePage>(cabinet, device, control));
             },
             [&cabinet, device, control] { return bound_names(cabinet, device, control); }});
    }
    rows.push_back({"RESET TO DEFAULTS", [&cabinet, device] {
                        cabinet.set(bindings_of(device), Settings{}.*bindings_of(device));
                        cabinet.toasts.tell("BUTTONS RESET");
                    }});
    return std::make_unique<MenuPage>(cabinet,
                                      PageId{PageKind::bindings, nullptr, static_cast<int>(device)},
                                      device == Device::pad ? "PAD" : "KEYBOARD", std::move(rows));
}

} // namespace

void open_bindings(Cabinet& cabinet, Device device) {
    cabinet.pages.open(make_bindings(cabinet, device));
}

// A variant is the device, plus twice the control.
std::unique_ptr<Page> remake_bindings(Cabinet& cabinet, const PageId& id) {
    const auto device = static_cast<Device>(id.variant % 2);
    if (id.kind == PageKind::bindings) {
        return make_bindings(cabinet, device);
    }
    return id.variant / 2 < static_cast<int>(control_names.size())
               ? std::make_unique<CapturePage>(cabinet, device,
                                               static_cast<Control>(id.variant / 2))
               : nullptr;
}

} // namespace halfspace
