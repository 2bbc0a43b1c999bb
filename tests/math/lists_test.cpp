#include "math/lists.hpp"
#include "math/random.hpp"
#include "support/catch.hpp"

#include <string>

using namespace halfspace;

TEST_CASE("a list is made in order, by a function or from a member") {
    const std::vector<Vec2> points{{1, 2}, {3, 4}};
    CHECK(list_of(points, &Vec2::y) == std::vector<float>{2, 4});
    CHECK(list_of(points, [](Vec2 at) { return at.x + at.y; }) == std::vector<float>{3, 7});
    CHECK(keys_of(std::map<std::string, int>{{"b", 1}, {"a", 2}}) ==
          std::vector<std::string>{"a", "b"});
}

TEST_CASE("a search finds the first that fits, or says that none does") {
    const std::vector numbers{5, 8, 8};
    CHECK(position_of(8, numbers) == 1);
    CHECK(position_of(9, numbers) == 3);
    CHECK(is_among(5, numbers));
    CHECK_FALSE(is_among(9, numbers));
    CHECK(first_where(numbers, [](int each) { return each > 5; }) == &numbers[1]);
    CHECK(first_where(numbers, [](int each) { return each > 8; }) == nullptr);
}

TEST_CASE("a pick draws the one number that below() would") {
    const std::vector numbers{0, 1, 2, 3, 4};
    Random picking{7};
    Random counting{7};
    for (int turn = 0; turn < 20; ++turn) {
        CHECK(picking.pick(numbers) == counting.below(5));
    }
}
