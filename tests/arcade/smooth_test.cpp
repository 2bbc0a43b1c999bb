// Frames between ticks, for displays that are faster than 60 Hz.
#include "arcade/tick_clock.hpp"
#include "games/games.hpp"
#include "player.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

namespace halfspace::test {
namespace {

// A game's frame, and how far that is from another: the sum of the differences in green.
struct Still {
    std::vector<Color> pixels;

    Still(Screen& screen, const Game& game, float lag) {
        DrawList& list = screen.begin({160, 120});
        list.set_lag(lag);
        game.render(list, {.hud = false, .reduce_flashing = true, .reduce_shake = true});
        const std::span<const Color> drawn = screen.finish().pixels();
        pixels.assign(drawn.begin(), drawn.end());
    }

    [[nodiscard]] int distance(const Still& other) const {
        int sum = 0;
        for (std::size_t at = 0; at < pixels.size(); ++at) {
            sum += std::abs(static_cast<int>(pixels[at] >> 8 & 255) -
                            static_cast<int>(other.pixels[at] >> 8 & 255));
        }
        return sum;
    }
};

TEST_CASE("on a fast display, each frame moves as far as the last") {
    using namespace std::chrono_literals;
    const int hertz = GENERATE(75, 90, 120, 144, 165, 240);
    Player player;
    player.choose({"PLAY", "START"});
    player.push("right");
    TickClock clock;
    float then = 0;
    for (int frame = 0; frame < 3 * hertz; ++frame) {
        player.wait(clock.refresh(std::chrono::nanoseconds(1s) / hertz,
                                  player.app->wants_frames_between()));
        player.app->render(player.screen, {8, 8}, clock.is_fast() ? clock.lag() : 0);
        const float step = toy_frame().world.position.x - then;
        then += step;
        if (frame > hertz) {
            CAPTURE(hertz, frame);
            REQUIRE(step == Approx(60 / to_float(hertz)).margin(0.001));
            REQUIRE((player.app->wants_frame() || clock.lag() == 0));
        }
    }
}

TEST_CASE("a display of 60 Hz is not fast, whatever its jitter") {
    using namespace std::chrono_literals;
    TickClock clock;
    for (int frame = 0; frame < 600; ++frame) {
        static_cast<void>(clock.refresh(frame % 2 == 0 ? 10'000us : 23'333us, true));
        REQUIRE_FALSE(clock.is_fast());
    }
}

TEST_CASE("a game that stands still, goes backwards or has smoothing off is drawn on its tick") {
    Player player;
    player.choose({"PLAY", "START"});
    player.hold("right", 100);
    const auto lag_shown = [&] {
        const float exact = player.look().world.position.x;
        player.app->render(player.screen, {8, 8}, 0.5F);
        return exact - toy_frame().world.position.x;
    };
    CHECK(lag_shown() == 0.5F);
    SECTION("paused") {
        player.app->interrupt();
    }
    SECTION("rewound") {
        player.hold("x", 5);
    }
    SECTION("turned off") {
        player.tap("start");
        player.choose({"OPTIONS", "PICTURE", "SMOOTH MOTION"});
        player.back_out();
        player.choose({"RESUME"});
        player.hold("right", 5);
        CHECK(player.place() == "PLAYING TOY");
    }
    CHECK(lag_shown() == 0);
    CHECK_FALSE(player.app->wants_frames_between());
    CHECK_FALSE(player.app->wants_frame());
}

TEST_CASE("a body that teleports, or takes another's slot, is not smeared") {
    struct Rock {};
    Objects<4, Rock> before;
    const Body body{.velocity = {60, 0, 0}, .attitude = {175}, .shape = sphere(1)};
    const Handle glides = before.add(Rock{}, body);
    const Handle jumps = before.add(Rock{}, body);
    const Handle goes = before.add(Rock{}, body);
    Objects<4, Rock> now = before;
    now.body(glides)->position.x = 1;
    now.body(glides)->attitude.yaw = -175;
    now.body(jumps)->position.x = 10;
    now.body(jumps)->attitude.yaw = 90;
    now.slots[goes.slot].phase = decltype(now)::Phase::free;
    const Handle comes = now.add(Rock{}, {.position = {1, 0, 0}, .shape = sphere(1)});
    REQUIRE(comes.slot == goes.slot);

    Tween{0.25F}.bodies(now, before);
    CHECK(now.body(glides)->position.x == 0.75F);
    CHECK(now.body(glides)->attitude.yaw == -177.5F);
    CHECK(now.body(jumps)->position.x == 10);
    CHECK(now.body(jumps)->attitude.yaw == 90);
    CHECK(now.body(comes)->position.x == 1);
}

TEST_CASE("in every game, frames between ticks lie between them, and change no run") {
    Screen screen{Assets{}, {}};
    for (const GameInfo& info : all_games()) {
        const std::unique_ptr<Game> game = info.create({});
        // How far the frame of a whole tick ago is from the last, and from one that is drawn back.
        std::array<std::int64_t, 3> apart{};
        for (int tick = 0; tick < effort(6000, 1200); ++tick) {
            if (tick % 200 != 199) {
                game->tick(game->autopilot());
                continue;
            }
            const Still earlier(screen, *game, 0);
            game->tick(game->autopilot());
            const std::uint64_t state = game->state_hash();
            const Still exact(screen, *game, 0);
            apart[0] += earlier.distance(exact);
            apart[1] += earlier.distance({screen, *game, 0.5F});
            apart[2] += earlier.distance({screen, *game, 1});
            REQUIRE(game->state_hash() == state);
            REQUIRE(exact.distance({screen, *game, 0}) == 0);
        }
        CAPTURE(info.name, apart);
        CHECK(apart[1] < apart[0]);
        CHECK(apart[2] < apart[1]);
        CHECK(apart[2] < apart[0] / 2);
    }
}

} // namespace
} // namespace halfspace::test
