// An arcade, and a player with a pad.
#pragma once

#include "arcade/app.hpp"
#include "fuzz/spares.hpp"
#include "fuzz/target.hpp"

namespace halfspace::fuzz {

struct Booth {
    MemoryStorage disk;
    App app{spare_games(), {}, disk};

    void hold(std::string_view button, int ticks = 1) {
        const auto code = static_cast<std::size_t>(
            std::find(pad_names().begin(), pad_names().end(), button) - pad_names().begin());
        Devices hands{.in_use = Device::pad};
        hands.pad.held.set(code);
        hands.pad.pressed.set(code);
        for (; ticks > 0; --ticks) {
            app.tick(hands);
            hands.pad.pressed.reset();
        }
        app.tick({.in_use = Device::pad});
    }

    void choose(std::string_view row) {
        for (int tries = 0; std::string_view(app.place()).find(row) == std::string_view::npos;
             ++tries) {
            expect(tries < 30, "the menu has the row that the tour asks for");
            hold("down");
        }
        hold("a");
    }

    void perceive() {
        static Screen screen({}, {});
        if (!app.done()) {
            std::array<std::int16_t, 256> samples{};
            app.mix(samples);
            app.render(screen, {24, 16});
            static_cast<void>(app.place());
        }
    }

    void save(Bytes& state) {
        state.resize(App::state_size);
        expect(app.save(state), "an arcade can be saved");
    }
};

} // namespace halfspace::fuzz
