// Runs a fuzz target as a property test: its seeds, then the same changes to them every time.
#include "fuzz/target.hpp"
#include "math/random.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <array>

CATCH_TRANSLATE_EXCEPTION(const halfspace::fuzz::Finding& finding) {
    return std::string("broken promise: ") + finding.promise;
}

namespace halfspace::fuzz {
namespace {

class Mutator {
public:
    explicit Mutator(const Start& from) : from_(from) {}

    Bytes next() {
        Bytes input = one_of(from_.seeds);
        for (std::size_t changes = 1 + below(3); changes > 0; --changes) {
            change(input);
        }
        return input;
    }

private:
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(random_.below(static_cast<int>(count)));
    }

    template <class List>
    const typename List::value_type& one_of(const List& list) {
        return list[below(list.size())];
    }

    Bytes piece() {
        constexpr std::array<std::uint8_t, 8> edges{0, 1, 0x7f, 0x80, 0xff, '0', '9', '-'};
        const std::size_t kind = below(4);
        if (kind == 0 && !from_.words.empty()) {
            return bytes_of(one_of(from_.words));
        }
        if (kind == 1) {
            const std::span<const std::uint8_t> other = one_of(from_.seeds);
            const auto rest = other.subspan(below(other.size()));
            const auto part = rest.first(std::min(rest.size(), 1 + below(32)));
            return {part.begin(), part.end()};
        }
        return {kind == 2 ? one_of(edges) : static_cast<std::uint8_t>(random_.bits())};
    }

    // Writes a piece over the input, which keeps a binary layout, or puts it in, or cuts as much.
    void change(Bytes& input) {
        const Bytes added = piece();
        const auto at = input.begin() + static_cast<std::ptrdiff_t>(below(input.size() + 1));
        const auto size = std::min(std::ssize(added), input.end() - at);
        const std::size_t kind = below(4);
        if (kind == 0) {
            input.insert(at, added.begin(), added.end());
        } else if (kind == 1) {
            input.erase(at, at + size);
        } else {
            std::copy_n(added.begin(), size, at);
        }
    }

    const Start& from_;
    Random random_{1};
};

TEST_CASE("every seed is accepted, and every changed seed is accepted or cleanly refused") {
    const Start from = start();
    REQUIRE_FALSE(from.seeds.empty());
    for (std::size_t seed = 0; seed < from.seeds.size(); ++seed) {
        CAPTURE(seed);
        REQUIRE(run(from.seeds[seed]));
    }
    CHECK_NOTHROW(run({}));

    Mutator mutator(from);
    int accepted = 0;
    for (int round = 0; round < from.rounds; ++round) {
        CAPTURE(round);
        REQUIRE_NOTHROW(accepted += run(mutator.next()) ? 1 : 0);
    }
    // A target that takes all or nothing is not reaching what it is meant to.
    CHECK(accepted > 0);
    CHECK(accepted < from.rounds);
}

} // namespace
} // namespace halfspace::fuzz
