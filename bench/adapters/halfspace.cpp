// Halfspace, through its public header alone.
#include "adapters/adapter.hpp"
#include "threads/pool.hpp"

namespace halfspace::bench {
namespace {

class Halfspace final : public Adapter {
public:
    Halfspace(const Scene& scene, raster::Backend backend, int threads)
        : scene_(scene), renderer_(backend), pool_(threads), pixels_(scene.size().pixels()) {}

    void draw() override {
        const Size size = scene_.size();
        const raster::Frame frame{.target = {pixels_.data(), size.width, size.height},
                                  .clear_color = scene_.clear_color(),
                                  .workers = pool_.workers()};
        if (const raster::Result result = renderer_.render(frame, scene_.draws()); !result) {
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
