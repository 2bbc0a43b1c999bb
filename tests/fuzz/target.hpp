// What a fuzz target defines. libfuzzer.cpp and seeded.cpp each drive one: see
// docs/develop/testing.md.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace::fuzz {

using Bytes = std::vector<std::uint8_t>;

/// Where a search starts from.
struct Start {
    /// Inputs that the product accepts, made by it afresh, so that they never go stale.
    std::vector<Bytes> seeds{};
    /// Keywords and telling values, for splicing into inputs.
    std::vector<std::string> words{};
    /// How many changed seeds the ordinary tests try: a few seconds' worth.
    int rounds = 1000;
};

/// Defined by each target.
[[nodiscard]] Start start();

/// Defined by each target: gives the product one input, and tells whether it was accepted. A clean
/// refusal is caught here; whatever else is thrown is a finding. No call may affect the next.
bool run(std::span<const std::uint8_t> input);

/// A broken promise. It is no std::exception, so that nothing takes it for a refusal.
struct Finding {
    const char* promise;
};

/// Throws a Finding unless `holds`.
inline void expect(bool holds, const char* promise) {
    if (!holds) {
        throw Finding{promise};
    }
}

[[nodiscard]] inline Bytes bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

[[nodiscard]] inline std::string_view text_of(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace halfspace::fuzz
