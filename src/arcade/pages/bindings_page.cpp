// The list of what a device's buttons do, and the page that waits for a new button.
#include "arcade/ui/badges.hpp"
#include "arcade/ui/menu.hpp"

#include <algorithm>

namespace halfspace {
namespace {

Bindings Settings::* bindings_of(bool pad) {
    return pad ? &Settings::pad : &Settings::keys;
}

// Such as "turn left" and "player 2 fire".
std::string row_name(Control control) {
    std::string name(control_names[static_cast<std::size_t>(control)]);
    std::replace(name.begin(), name.end(), '_', ' ');
    return control >= Control::up_2 ? "player 2 " + name.substr(0, name.find(' ')) : name;
}

class BindingsPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

private:
    [[nodiscard]] std::string heading() override { return pad_ ? "PAD" : "KEYBOARD"; }

    [[nodiscard]] std::vector<Row> rows() override {
        std::vector<Row> rows;
        const int count = static_cast<int>(pad_ ? pad_control_count : control_names.size());
        for (int index = 0; index < count; ++index) {
            const auto control = static_cast<Control>(index);
            const bool useless =
                (control == Control::screenshot && !session_.host.encode_png) ||
                (control == Control::fullscreen && !session_.offers(Option::fullscreen));
            const auto capture = [this, index] { session_.open(PageKind::capture, {pad_, index}); };
            rows.push_back(only_if(!useless, {row_name(control), capture, bound_names(control)}));
        }
        rows.push_back({"RESET TO DEFAULTS", [this] {
                            session_.set(bindings_of(pad_), Settings{}.*bindings_of(pad_));
                            session_.toasts.tell("BUTTONS RESET");
                        }});
        return rows;
    }

    [[nodiscard]] std::string bound_names(Control control) const {
        std::string names;
        for (const int code : (session_.settings().*bindings_of(pad_))[control]) {
            names += names.empty() ? "" : ", ";
            names += session_.name(pad_ ? Device::pad : Device::keyboard, code);
        }
        return names.empty() ? "-" : names;
    }

    int& pad_ = field(1);
};

// With two buttons there is none to spare for cancelling, so it gives up by itself.
class CapturePage final : public Page {
public:
    using Page::Page;

    void tick() override {
        const Devices& devices = session_.input.devices();
        const auto pressed =
            pad_ ? devices.pad.pressed | devices.pad_2.pressed : devices.keys.pressed;
        session_.invalidate(Redraw::when_due);
        if (pressed.any() && !devices.keys.pressed[escape_key]) {
            int code = 0;
            while (!pressed[static_cast<std::size_t>(code)]) {
                ++code;
            }
            bind(code);
            session_.pages.close();
        } else if (++waited_ >= wait_ticks || session_.input.moved(Move::cancel)) {
            session_.mixer.play("back");
            session_.pages.close();
        }
    }

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        const raster::Rect inside = style.card(list, row_name(control()), 180, 34);
        list.text(list.width() / 2, inside.y + 6, pad_ ? "PRESS A PAD BUTTON" : "PRESS A KEY",
                  {white, Align::centre});
        draw_progress(list, style, {inside.x, inside.y + 24, inside.width, 3}, wait_ticks - waited_,
                      wait_ticks);
        draw_footer(list, session_, {{Label("WAIT"), "TO KEEP IT AS IT IS"}}, "");
    }

    [[nodiscard]] Label place() override { return Label("BIND: ", row_name(control())); }
    [[nodiscard]] bool takes_all_keys() const override { return true; }

private:
    static constexpr int wait_ticks = 300;

    [[nodiscard]] Control control() const { return static_cast<Control>(control_); }

    void bind(int code) {
        const Bindings& before = session_.settings().*bindings_of(pad_);
        Bindings after = before;
        after.rebind(control(), code);
        for (std::size_t needed = 0; needed < button_count; ++needed) {
            if (after.codes[needed].empty() && !before.codes[needed].empty()) {
                session_.mixer.play("deny");
                session_.toasts.tell("THAT IS THE ONLY BUTTON FOR " +
                                     std::string(control_names[needed]));
                return;
            }
        }
        session_.mixer.play("select");
        session_.set(bindings_of(pad_), after);
    }

    int& pad_ = field(1);
    int& control_ = field(control_names.size() - 1);
    int& waited_ = field(wait_ticks);
};

} // namespace

std::unique_ptr<Page> make_bindings_page(Session& session, const PageData& data) {
    return std::make_unique<BindingsPage>(session, data);
}

std::unique_ptr<Page> make_capture_page(Session& session, const PageData& data) {
    return std::make_unique<CapturePage>(session, data);
}

} // namespace halfspace
