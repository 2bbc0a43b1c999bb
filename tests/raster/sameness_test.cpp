#include "raster/scenes.hpp"
#include "support/catch.hpp"

#include <thread>

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

/// A new thread for each job.
void on_threads(void* /*user*/, int count, void (*job)(void*, int), void* context) {
    std::vector<std::thread> threads;
    threads.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        threads.emplace_back(job, context, i);
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
}

/// One job after another, last first. `user` receives the largest count.
void backwards(void* user, int count, void (*job)(void*, int), void* context) {
    int& most = *static_cast<int*>(user);
    most = std::max(most, count);
    while (count-- > 0) {
        job(context, count);
    }
}

void require_same_on_every_backend(const Scene& scene) {
    const Picture expected = render(Backend::scalar, scene.width, scene.height, scene.draws);
    for (const Backend backend : backends()) {
        if (backend != Backend::scalar) {
            INFO(name(backend));
            REQUIRE(differences(render(backend, scene.width, scene.height, scene.draws),
                                expected) == 0);
        }
    }
}

/// Several wild scenes at once: enough primitives for many chunks.
struct Crowd {
    explicit Crowd(std::uint64_t seed) {
        std::size_t corners = 0;
        while (corners < 12000) {
            for (const Draw& draw : scenes.emplace_back(wild_scene(++seed)).draws) {
                draws.push_back(draw);
                corners += draw.vertices.size();
            }
        }
    }
    std::deque<Scene> scenes;
    std::vector<Draw> draws;
};

} // namespace

TEST_CASE("every combination of states gives the same bytes on every back end") {
    for (int number = 0; number < state_count; ++number) {
        CAPTURE(number);
        require_same_on_every_backend(state_scene(number));
    }
}

TEST_CASE("wild scenes give the same bytes on every back end") {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        require_same_on_every_backend(wild_scene(seed));
    }
}

TEST_CASE("every feature gives the same colours and depths on every back end") {
    Renderer scalar(Backend::scalar);
    for (int number = 0; number < feature_count + 400; ++number) {
        CAPTURE(number);
        const Scene scene = number < feature_count
                                ? feature_scene(number)
                                : wild_feature_scene(static_cast<std::uint64_t>(number));
        const Output expected = render(scalar, scene);
        for (const Backend backend : backends()) {
            if (backend != Backend::scalar) {
                INFO(name(backend));
                Renderer renderer(backend);
                const Output output = render(renderer, scene);
                REQUIRE(differences(output.picture, expected.picture) == 0);
                REQUIRE((output.depth == expected.depth));
            }
        }
    }
}

TEST_CASE("every feature gives the same colours and depths on any threads", "[threads]") {
    Renderer renderer;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        const Scene scene = wild_feature_scene(seed);
        const Output expected = render(renderer, scene);
        const Output output = render(renderer, scene, {on_threads, nullptr, 3});
        REQUIRE(differences(output.picture, expected.picture) == 0);
        REQUIRE((output.depth == expected.depth));
    }
}

TEST_CASE("every thread count gives the same bytes", "[threads]") {
    const Crowd crowd(GENERATE(1000U, 2000U, 3000U));
    const Picture expected = render(best_backend(), 333, 200, crowd.draws);
    for (const Backend backend : backends()) {
        for (const int threads : {1, 2, 3, 8}) {
            CAPTURE(name(backend), threads);
            CHECK(
                differences(render(backend, 333, 200, crowd.draws, {on_threads, nullptr, threads}),
                            expected) == 0);
        }
    }
    int most = 0;
    CHECK(differences(render(best_backend(), 333, 200, crowd.draws, {backwards, &most, 5}),
                      expected) == 0);
    CHECK(most == 5);
}

TEST_CASE("a renderer carries nothing from one frame to the next") {
    Renderer renderer;
    for (std::uint64_t seed = 500; seed < 560; ++seed) {
        const Scene scene = wild_scene(seed);
        Picture picture(scene.width, scene.height);
        REQUIRE(renderer.render({.target = picture.target()}, scene.draws));
        REQUIRE(differences(picture,
                            render(best_backend(), scene.width, scene.height, scene.draws)) == 0);
    }
}

TEST_CASE("a triangle's pixels do not depend on the triangles drawn with it") {
    // Without depth, a frame equals its triangles drawn in frames of their own.
    for (std::uint64_t seed = 600; seed < 640; ++seed) {
        CAPTURE(seed);
        Scene scene = wild_scene(seed);
        Renderer renderer;
        Picture apart(scene.width, scene.height);
        for (Draw& draw : scene.draws) {
            draw.state.depth_test = DepthTest::always;
            draw.primitive = Primitive::triangles;
            draw.indices = {};
            for (std::size_t first = 0; first < draw.vertices.size(); first += 3) {
                Draw single = draw;
                single.vertices = draw.vertices.subspan(first, 3);
                REQUIRE(renderer.render({.target = apart.target(), .clear = false}, {&single, 1}));
            }
        }
        REQUIRE(differences(render(best_backend(), scene.width, scene.height, scene.draws),
                            apart) == 0);
    }
}
