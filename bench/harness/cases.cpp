#include "harness/cases.hpp"

namespace halfspace::bench {

std::string Case::name() const {
    std::string text = scene + "/" + renderer;
    if (backend) {
        text.append("/").append(raster::name(*backend));
    }
    if (size != Size{}) {
        text.append("/").append(to_string(size));
    }
    if (multiplier != 1) {
        text.append("/").append(std::to_string(multiplier)).append("x");
    }
    if (threads != 1) {
        text.append("/").append(std::to_string(threads)).append("threads");
    }
    return text;
}

std::vector<Case> cases_of(const Subject& subject) {
    const std::string& scene = subject.name;
    const std::string reference(reference_renderer);
    std::vector<Case> cases{{.scene = scene}};
    for (const Peer& peer : peers()) {
        cases.push_back({.scene = scene, .renderer = std::string(peer.name)});
    }
    for (const raster::Backend backend : raster::all_backends) {
        if (raster::available(backend)) {
            cases.push_back({.scene = scene, .backend = backend});
        }
    }
    const auto add_bare = [&](Size size, int threads) {
        if (scene == bare_scene) {
            cases.push_back({.scene = scene,
                             .renderer = std::string(bare_renderer),
                             .size = size,
                             .threads = threads});
        }
    };
    add_bare({}, 1);
    cases.push_back({.scene = scene, .threads = 2});
    for (const Size size : {small_size, large_size}) {
        cases.push_back({.scene = scene, .size = size});
        cases.push_back({.scene = scene, .renderer = reference, .size = size});
        cases.push_back({.scene = scene, .size = size, .threads = 2});
    }
    add_bare(large_size, 1);
    add_bare(large_size, 2);
    if (subject.multiplies) {
        cases.push_back({.scene = scene, .multiplier = 10});
        cases.push_back({.scene = scene, .renderer = reference, .multiplier = 10});
    }
    return cases;
}

std::unique_ptr<Adapter> make_adapter(const Case& which, const Scene& scene) {
    if (which.renderer == our_renderer) {
        return make_halfspace(scene, which.backend.value_or(raster::best_backend()), which.threads);
    }
    if (which.renderer == bare_renderer) {
        return make_bare(scene, which.threads);
    }
    for (const Peer& peer : peers()) {
        if (peer.name == which.renderer && peer.make != nullptr) {
            return peer.make(scene);
        }
    }
    throw Unsupported("it was not installed when the benchmark was built");
}

} // namespace halfspace::bench
