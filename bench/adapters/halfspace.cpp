// Halfspace, through its public header alone.
#include "adapters/adapter.hpp"
#include "threads/pool.hpp"

namespace halfspace::bench {
namespace {

class Halfspace final : public Adapter {
public:
    Halfspace(const Scene& scene, raster::Backend backend, int threads)
        : scene_(scene), renderer_(backend), pool_(threads), pixels_(scene.size().pixels()) {}

    void draw(std::size_t number) override {
        const Size size = scene_.size();
        const Surface& surface = scene_.surface();
        const raster::Frame frame{.target = {.pixels = pixels_.data(),
                                             .width = size.width,
                                             .height = size.height,
                                             .format = surface.has_alpha ? raster::Format::argb8888
                                                                         : raster::Format::xrgb8888,
                                             .alpha = raster::Alpha::premultiplied},
                                  .clear_color = surface.clear_color,
                                  .workers = pool_.workers(),
                                  .samples = surface.samples};
        if (const raster::Result result = renderer_.render(frame, scene_.draws(number)); !result) {
            throw std::runtime_error(raster::describe(result.status));
        }
    }

    Pixels picture() override { return pixels_; }

    [[nodiscard]] std::string version() const override { return "Halfspace " HALFSPACE_VERSION; }

private:
    const Scene& scene_;
    raster::Renderer renderer_;
    ThreadPool pool_;
    Pixels pixels_;
};

} // namespace

std::unique_ptr<Adapter> make_halfspace(const Scene& scene, raster::Backend backend, int threads) {
    return std::make_unique<Halfspace>(scene, backend, threads);
}

} // namespace halfspace::bench
