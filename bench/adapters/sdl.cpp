// SDL's software renderer, through SDL_RenderGeometry into a surface. It has no depth buffer and
// no transform, so it takes only flat pictures that are given in pixels.
#include "adapters/adapter.hpp"

#define SDL_MAIN_HANDLED
#include <SDL2/SDL.h>

namespace halfspace::bench {
namespace {

SDL_Color to_sdl(raster::Color color) {
    return {static_cast<Uint8>(color >> 16), static_cast<Uint8>(color >> 8),
            static_cast<Uint8>(color), static_cast<Uint8>(color >> 24)};
}

void check(bool succeeded) {
    if (!succeeded) {
        throw std::runtime_error(std::string("SDL: ") + SDL_GetError());
    }
}

class Sdl final : public Adapter {
public:
    explicit Sdl(const Scene& scene)
        : clear_(to_sdl(scene.clear_color())), pixels_(scene.size().pixels()) {
        require_plain_triangles(scene);
        const auto [width, height] = scene.size();
        for (const raster::Draw& draw : scene.draws()) {
            const raster::State& state = draw.state;
            if (state.depth_test != raster::DepthTest::always) {
                throw Unsupported("it has no depth buffer");
            }
            if (draw.transform != raster::pixel_space(width, height) ||
                state.cull != raster::Cull::none || state.texture.texels != nullptr) {
                throw Unsupported("it is entered for untextured 2D triangles only");
            }
            constexpr std::array modes{SDL_BLENDMODE_NONE, SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD};
            Call& call = calls_.emplace_back();
            call.blend = modes.at(static_cast<std::size_t>(state.blend));
            call.indices.assign(draw.indices.begin(), draw.indices.end());
            for (const raster::Vertex& vertex : draw.vertices) {
                call.vertices.push_back({{vertex.x, vertex.y}, to_sdl(vertex.color), {}});
            }
        }
        surface_.reset(SDL_CreateRGBSurfaceWithFormatFrom(pixels_.data(), width, height, 32,
                                                          4 * width, SDL_PIXELFORMAT_RGB888));
        check(surface_ != nullptr);
        renderer_.reset(SDL_CreateSoftwareRenderer(surface_.get()));
        check(renderer_ != nullptr);
    }

    void draw(std::size_t /*frame*/) override {
        SDL_Renderer* renderer = renderer_.get();
        SDL_SetRenderDrawColor(renderer, clear_.r, clear_.g, clear_.b, 255);
        SDL_RenderClear(renderer);
        for (const Call& call : calls_) {
            SDL_SetRenderDrawBlendMode(renderer, call.blend);
            check(SDL_RenderGeometry(renderer, nullptr, call.vertices.data(),
                                     static_cast<int>(call.vertices.size()),
                                     call.indices.empty() ? nullptr : call.indices.data(),
                                     static_cast<int>(call.indices.size())) == 0);
        }
        check(SDL_RenderFlush(renderer) == 0);
    }

    Pixels picture() override { return pixels_; }

    [[nodiscard]] std::string version() const override {
        SDL_version linked{};
        SDL_GetVersion(&linked);
        return "SDL " + std::to_string(linked.major) + "." + std::to_string(linked.minor) + "." +
               std::to_string(linked.patch) + ", software renderer";
    }

private:
    struct Call {
        std::vector<SDL_Vertex> vertices;
        std::vector<int> indices;
        SDL_BlendMode blend = SDL_BLENDMODE_NONE;
    };

    SDL_Color clear_;
    Pixels pixels_;
    std::vector<Call> calls_;
    std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface_{nullptr, SDL_FreeSurface};
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_{nullptr, SDL_DestroyRenderer};
};

} // namespace

std::unique_ptr<Adapter> make_sdl(const Scene& scene) {
    return std::make_unique<Sdl>(scene);
}

} // namespace halfspace::bench
