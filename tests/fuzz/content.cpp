// Any mod, or any rules in a replay. Changing the bytes of a file would seldom get past its reader,
// so an input says how to edit the built-in files: a byte picks the subject, a word seeds the play,
// and each further word that is not 0 seeds an edit. HALFSPACE_SHOW_EDITS=1 prints them.
#include "content/error.hpp"
#include "fuzz/mods/mod.hpp"
#include "fuzz/target.hpp"
#include "support/effort.hpp"

#include <cstdlib>
#include <iostream>

namespace halfspace::fuzz {
namespace {

constexpr std::size_t word_size = 4;
// With more, one of them is nearly always refused.
constexpr std::size_t max_edits = 6;

std::uint64_t word_at(std::span<const std::uint8_t> input, std::size_t number) {
    std::uint64_t word = 0;
    const std::size_t first = 1 + number * word_size;
    for (std::size_t i = first; i < std::min(first + word_size, input.size()); ++i) {
        word = word << 8U | input[i];
    }
    return word;
}

} // namespace

Start start() {
    Start from{.seeds = {}, .rounds = test::effort(100, 12)};
    for (std::size_t subject = 0; subject < subjects().size(); ++subject) {
        from.seeds.emplace_back(1 + (1 + max_edits) * word_size).front() =
            static_cast<std::uint8_t>(subject);
    }
    return from;
}

bool run(std::span<const std::uint8_t> input) {
    const std::string subject = subjects()[input.empty() ? 0 : input[0] % subjects().size()];
    Mod mod(subject);
    for (std::size_t edit = 1; edit <= max_edits; ++edit) {
        if (const std::uint64_t word = word_at(input, edit); word != 0) {
            mod.mutate({word * max_edits + edit});
        }
    }
    if (std::getenv("HALFSPACE_SHOW_EDITS") != nullptr) {
        std::cerr << "-- " << subject << '\n' << mod.description();
    }
    Assets assets;
    try {
        assets = mod.assets();
    } catch (const ContentError&) {
        return false;
    }
    // The edits seed the play too, or most inputs would play the same level.
    std::uint64_t seed = 0;
    for (std::size_t word = 0; word <= max_edits; ++word) {
        seed = Random{seed + word_at(input, word)}.bits();
    }
    return !refusal(subject, assets, {.seed = seed, .runs = 2, .ticks = 400, .frames = 1});
}

} // namespace halfspace::fuzz
