// A fused multiply-add rounds once where other CPUs round twice, so the compiler must make none.
// This is built with the engine's flags, and allowed the instruction. `make cross` plays whole
// games so.
#include "math/random.hpp"
#include "math/vec.hpp"
#include "support/catch.hpp"

#include <cmath>

using namespace halfspace;

namespace {

#ifdef __x86_64__
#define WITH_FMA [[gnu::target("fma"), gnu::flatten, gnu::noinline]]
bool has_fma() {
    return __builtin_cpu_supports("fma") != 0;
}
#else
#define WITH_FMA [[gnu::noinline]]
bool has_fma() {
    return true;
}
#endif

WITH_FMA float dot_with_fma(const Vec3& a, const Vec3& b) {
    return dot(a, b);
}

// A sum beside a difference is what a vectorizer fuses, even when told to contract nothing.
WITH_FMA void turn_with_fma(std::array<Vec2, 4>& points, Vec2 by) {
    for (Vec2& point : points) {
        point = {point.x * by.x - point.y * by.y, point.y * by.x + point.x * by.y};
    }
}

float rounded(float value) {
    const volatile float stored = value;
    return stored;
}

} // namespace

TEST_CASE("where the CPU can fuse a multiply and an add, each is still rounded") {
    if (!has_fma()) {
        WARN("this CPU has no FMA");
        return;
    }
    Random random{1};
    const auto number = [&] { return to_float(random.below(1 << 24)) / 1000; };
    int fusing_would_show = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Vec3 a{number(), number(), number()};
        const Vec3 b{number(), number(), number()};
        const float two = rounded(a.x * b.x) + rounded(a.y * b.y);
        fusing_would_show += std::fma(a.x, b.x, rounded(a.y * b.y)) != two ? 1 : 0;
        REQUIRE(dot_with_fma(a, b) == two + rounded(a.z * b.z));

        std::array<Vec2, 4> points{};
        points.fill({a.x, a.y});
        turn_with_fma(points, {b.x, b.y});
        REQUIRE(points[3] == Vec2{rounded(a.x * b.x) - rounded(a.y * b.y),
                                  rounded(a.y * b.x) + rounded(a.x * b.y)});
    }
    CHECK(fusing_would_show > 10);
}
