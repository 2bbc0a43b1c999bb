// Your own triangles, with no files at all: a WorldGame points the camera and fills the draw list.
#include "game/world_game.hpp"
#include "math/trig.hpp"

namespace halfspace::triangles {

GameInfo info();

namespace {

struct World {
    Status status{};
    float phase = 0;
};

class Triangles final : public WorldGame<World> {
public:
    explicit Triangles(const Assets& /*assets*/) : WorldGame("triangles 1") {}
    [[nodiscard]] Marker player() const override { return {}; }
    [[nodiscard]] Ambience ambience() const override { return {}; }

private:
    void begin(World& world, const Setup& /*setup*/) const override { world.status.lives = 1; }

    void step(World& world, const Input& input, Feedback& /*feedback*/) const override {
        world.phase = wrap_degrees(world.phase + 6 * input.direction().x);
    }

    [[nodiscard]] Input pilot(const World& /*world*/) const override { return {.x = 60}; }

    void draw(const World& world, const Effects& /*effects*/, DrawList& list,
              const View& /*view*/) const override {
        list.rect({0, 0, list.width() + 1, list.height() + 1}, 0xff0b0a1a, Layer::distant);
        list.look({.attitude = {150, -30}, .height = 34, .field_of_view = 45, .reach = 60});
        const auto point = [&](int column, int row) {
            const Vec3 flat{to_float(column), 0, to_float(row)};
            return flat + skyward * (1.5F * sin_deg(length(flat) * 40 - world.phase));
        };
        // The front of a shape is the side from which its corners run anticlockwise.
        for (int row = -16; row < 16; ++row) {
            for (int column = -16; column < 16; ++column) {
                const Vec3 first = point(column, row);
                list.quad(Layer::solid,
                          {first, point(column, row + 1), point(column + 1, row + 1),
                           point(column + 1, row)},
                          mix_colors(0xff14246e, 0xff4fe0c8, first.y / 3 + 0.5F));
            }
        }
    }
};

constexpr std::array<std::string_view, 1> cameras{"main"};
constexpr std::array<std::string_view, 1> how_to_play{"{left} {right} MAKE WAVES"};

} // namespace

GameInfo info() {
    return {.name = "triangles",
            .title = "TRIANGLES",
            .summary = "Your own triangles, with no files.",
            .cameras = cameras,
            .how_to_play = how_to_play,
            .create = create_game<Triangles>};
}

} // namespace halfspace::triangles
