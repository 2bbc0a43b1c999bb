#include "audio/mixer.hpp"
#include "games/games.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"

#include <cstdlib>
#include <new>

using namespace halfspace;

namespace {

std::size_t& allocations() {
    static std::size_t count = 0;
    return count;
}

} // namespace

// Every form that Catch2 and the standard library pair with these has to be replaced with them.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations();
    return std::malloc(std::max<std::size_t>(size, 1));
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

TEST_CASE("ticks, frames, sound and snapshots allocate nothing") {
    for (const GameInfo& info : all_games()) {
        const std::size_t before_loading = allocations();
        const auto game = info.create({});
        Canvas canvas(640, 360);
        Mixer mixer(Assets{});
        std::array<std::int16_t, 2 * frames_per_tick> samples{};
        std::vector<std::uint8_t> bytes;
        game->save(bytes);
        const std::size_t before = allocations();
        REQUIRE(before > before_loading);

        std::size_t draws = 0;
        for (int tick = 0; tick < 7000; ++tick) {
            game->tick(tick < 4500 ? game->autopilot() : Input{});
            mixer.follow(info.name, *game);
            mixer.mix(samples);
            if (tick % 10 == 0) {
                canvas.list.begin(canvas.width, canvas.height);
                game->render(canvas.list, {});
                draws += canvas.list.finish().size();
                game->save(bytes);
            }
        }
        const std::size_t after = allocations();
        CHECK(after == before);
        CHECK(draws > 0);
    }
}
