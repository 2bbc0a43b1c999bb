// SDL's software renderer, drawing into a surface. It has no depth buffer and no transform, so it
// takes only flat pictures that are given in pixels. Upright textured rectangles go through
// SDL_RenderCopy, its fastest way, and the rest through SDL_RenderGeometry.
#include "adapters/adapter.hpp"

#define SDL_MAIN_HANDLED
#include <SDL2/SDL.h>

#include <cmath>
#include <map>
#include <optional>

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

struct Copy {
    SDL_Rect from, to;
    SDL_Color color;
};

/// The quad whose six corners start at `first`, if it is a copy: top left, bottom left, bottom
/// right, and then top left, bottom right, top right.
std::optional<Copy> copy_at(const raster::Draw& draw, std::size_t first) {
    const raster::Vertex& low = corner(draw, first);
    const raster::Vertex& high = corner(draw, first + 2);
    constexpr std::array<std::array<bool, 2>, 6> right_and_down{
        {{false, false}, {false, true}, {true, true}, {false, false}, {true, true}, {true, false}}};
    for (std::size_t k = 0; k < 6; ++k) {
        const raster::Vertex& vertex = corner(draw, first + k);
        const raster::Vertex& column = right_and_down[k][0] ? high : low;
        const raster::Vertex& row = right_and_down[k][1] ? high : low;
        if (vertex.x != column.x || vertex.u != column.u || vertex.y != row.y ||
            vertex.v != row.v || vertex.color != low.color) {
            return std::nullopt;
        }
    }
    const auto rect = [](double left, double top, double right, double bottom) {
        const auto whole = [](double x) { return static_cast<int>(std::lround(x)); };
        return SDL_Rect{whole(left), whole(top), whole(right - left), whole(bottom - top)};
    };
    const double width = draw.state.texture.width;
    const double height = draw.state.texture.height;
    return Copy{rect(low.u * width, low.v * height, high.u * width, high.v * height),
                rect(low.x, low.y, high.x, high.y), to_sdl(low.color)};
}

/// All of a textured draw as copies, or none.
std::vector<Copy> copies_of(const raster::Draw& draw) {
    std::vector<Copy> copies;
    for (std::size_t first = 0; first + 6 <= corner_count(draw); first += 6) {
        if (const std::optional<Copy> copy = copy_at(draw, first)) {
            copies.push_back(*copy);
        }
    }
    return 6 * copies.size() == corner_count(draw) ? copies : std::vector<Copy>{};
}

class Sdl final : public Adapter {
public:
    explicit Sdl(const Scene& scene)
        : clear_(to_sdl(scene.clear_color())), pixels_(scene.size().pixels()) {
        require_plain_triangles(scene);
        const auto [width, height] = scene.size();
        surface_.reset(SDL_CreateRGBSurfaceWithFormatFrom(pixels_.data(), width, height, 32,
                                                          4 * width, SDL_PIXELFORMAT_RGB888));
        check(surface_ != nullptr);
        renderer_.reset(SDL_CreateSoftwareRenderer(surface_.get()));
        check(renderer_ != nullptr);
        for (std::size_t frame = 0; frame < scene.frames(); ++frame) {
            std::vector<Call>& calls = frames_.emplace_back();
            for (const raster::Draw& draw : scene.draws(frame)) {
                if (draw.state.depth_test != raster::DepthTest::always ||
                    draw.transform != raster::pixel_space(width, height) ||
                    draw.state.cull != raster::Cull::none) {
                    throw Unsupported("it has no depth buffer and no transform");
                }
                calls.push_back(call_for(draw));
            }
        }
    }

    void draw(std::size_t frame) override {
        SDL_Renderer* renderer = renderer_.get();
        SDL_SetRenderDrawColor(renderer, clear_.r, clear_.g, clear_.b, 255);
        SDL_RenderClear(renderer);
        for (const Call& call : frames_[frame]) {
            SDL_SetRenderDrawBlendMode(renderer, call.blend);
            for (const auto& [from, to, color] : call.copies) {
                SDL_SetTextureColorMod(call.texture, color.r, color.g, color.b);
                SDL_SetTextureAlphaMod(call.texture, color.a);
                check(SDL_RenderCopy(renderer, call.texture, &from, &to) == 0);
            }
            if (call.copies.empty()) {
                check(SDL_RenderGeometry(renderer, call.texture, call.vertices.data(),
                                         static_cast<int>(call.vertices.size()),
                                         call.indices.empty() ? nullptr : call.indices.data(),
                                         static_cast<int>(call.indices.size())) == 0);
            }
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
        SDL_BlendMode blend = SDL_BLENDMODE_NONE;
        SDL_Texture* texture = nullptr;
        std::vector<Copy> copies;
        std::vector<SDL_Vertex> vertices;
        std::vector<int> indices;
    };

    Call call_for(const raster::Draw& draw) {
        constexpr std::array modes{SDL_BLENDMODE_NONE, SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD};
        Call call;
        call.blend = modes.at(static_cast<std::size_t>(draw.state.blend));
        if (draw.state.texture.texels != nullptr) {
            call.texture = upload(draw.state.texture, call.blend);
            call.copies = copies_of(draw);
        }
        call.indices.assign(draw.indices.begin(), draw.indices.end());
        for (const raster::Vertex& vertex : draw.vertices) {
            call.vertices.push_back(
                {{vertex.x, vertex.y}, to_sdl(vertex.color), {vertex.u, vertex.v}});
        }
        return call;
    }

    SDL_Texture* upload(const raster::Texture& texture, SDL_BlendMode blend) {
        SDL_Texture*& uploaded = textures_[{texture.texels, blend}];
        if (uploaded == nullptr) {
            // In the target's own format, an opaque picture is copied with no conversion.
            uploaded = SDL_CreateTexture(
                renderer_.get(),
                blend == SDL_BLENDMODE_NONE ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
                SDL_TEXTUREACCESS_STREAMING, texture.width, texture.height);
            check(SDL_UpdateTexture(uploaded, nullptr, texture.texels, 4 * texture.width) == 0);
            check(SDL_SetTextureBlendMode(uploaded, blend) == 0);
        }
        return uploaded;
    }

    SDL_Color clear_;
    Pixels pixels_;
    std::vector<std::vector<Call>> frames_;
    std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface_{nullptr, SDL_FreeSurface};
    /// It owns the textures.
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_{nullptr, SDL_DestroyRenderer};
    std::map<std::pair<const raster::Color*, SDL_BlendMode>, SDL_Texture*> textures_;
};

} // namespace

std::unique_ptr<Adapter> make_sdl(const Scene& scene) {
    return std::make_unique<Sdl>(scene);
}

} // namespace halfspace::bench
