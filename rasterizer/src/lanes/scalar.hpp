// One lane, in plain C++. This file is also the definition of what each operation means: the
// wider types do the same in every lane.
#pragma once

#include "layout.hpp"

#include <cstring>

namespace halfspace::raster::detail {
namespace {

struct Scalar {
    static constexpr int width = 1;
    /// Whether multiplying whole lanes takes one instruction.
    static constexpr bool multiplies_cheaply = true;
    /// Whether the walk goes down one column of blocks at a time, for want of registers.
    static constexpr bool walks_columns = false;

    /// 32 bits that wrap. A mask has all of them set or none.
    struct I {
        U32 v;
        I() = default;
        I(I32 x) : v(static_cast<U32>(x)) {}
        [[nodiscard]] I32 value() const { return static_cast<I32>(v); }
        static I of(U32 x) { return static_cast<I32>(x); }

        friend I operator+(I a, I b) { return of(a.v + b.v); }
        friend I operator-(I a, I b) { return of(a.v - b.v); }
        friend I operator*(I a, I b) { return of(a.v * b.v); }
        friend I operator&(I a, I b) { return of(a.v & b.v); }
        friend I operator|(I a, I b) { return of(a.v | b.v); }
        friend I operator^(I a, I b) { return of(a.v ^ b.v); }
        friend I operator<<(I a, int n) { return of(a.v << n); }
        friend I operator>>(I a, int n) { return a.value() >> n; }
        friend I shift_right(I a, const I32* n) { return a >> *n; }
        friend I operator<(I a, I b) { return -static_cast<I32>(a.value() < b.value()); }
        friend I operator==(I a, I b) { return -static_cast<I32>(a.v == b.v); }
        friend I and_not(I a, I b) { return of(a.v & ~b.v); }
        friend I select(I mask, I a, I b) { return b ^ ((a ^ b) & mask); }
        friend I select_negative(I sign, I a, I b) { return select(sign >> 31, a, b); }
        friend I min(I a, I b) { return a.value() < b.value() ? a : b; }
        friend I max(I a, I b) { return a.value() < b.value() ? b : a; }
        /// The `small` operations take values that fit a signed 16-bit number.
        friend I min_small(I a, I b) { return min(a, b); }
        friend I max_small(I a, I b) { return max(a, b); }
        friend I dot_small(I a, I x, I b, I y) { return a * x + b * y; }
        friend I multiply_small(I a, I b) { return a * b; }
        /// One bit a lane, set where it is negative.
        friend U32 signs(I a) { return a.v >> 31; }

        // The rest treat a lane as a pair of 16-bit halves.

        /// Readies a number below 2^15 to multiply both halves, in `scale`.
        friend I factor(I a) { return a; }
        /// The products must fit 16 bits.
        friend I scale(I pair, I by) { return pair * by; }
        friend I multiply_halves(I a, I b) {
            return of((a.v & 0xffff) * (b.v & 0xffff) + (a.v >> 16) * (b.v & 0xffff0000));
        }
        /// Readies a number t from 0 to 256 for `mix`.
        friend I mix_weight(I t) { return t; }
        /// For halves that are bytes: (a (256 - t) + b t) / 256, to the nearest and up from a half.
        friend I mix(I a, I b, I t) {
            return shift_halves_right(a * (I(256) - t) + b * t + 0x00800080, 8);
        }
        /// The high half of `a` and the low half of `b`.
        friend I with_low_half(I a, I b) { return of((a.v & 0xffff0000) | (b.v & 0xffff)); }
        /// Clamps each signed half of both to [0, 255].
        friend void saturate(I& a, I& b) {
            const auto byte = [](I half) { return min(max(half, I(0)), I(255)); };
            a = byte((a << 16) >> 16) | byte(a >> 16) << 16;
            b = byte((b << 16) >> 16) | byte(b >> 16) << 16;
        }
        friend I shift_halves_right(I a, int n) {
            return of((a.v >> n) & (0xffffU >> n) * 0x10001);
        }
        friend I add_bytes_saturating(I a, I b) {
            const auto add = [](U32 x, U32 y) {
                const U32 sum = (x & 0x00ff00ff) + (y & 0x00ff00ff);
                return (sum | ((sum >> 8) & 0x00010001) * 0xff) & 0x00ff00ff;
            };
            return of(add(a.v, b.v) | add(a.v >> 8, b.v >> 8) << 8);
        }
    };

    /// IEEE single precision, each operation rounded by itself.
    struct F {
        float v;
        F() = default;
        F(float x) : v(x) {}

        friend F operator+(F a, F b) { return a.v + b.v; }
        friend F operator-(F a, F b) { return a.v - b.v; }
        friend F operator*(F a, F b) { return a.v * b.v; }
        friend F operator/(F a, F b) { return a.v / b.v; }
        friend I operator<(F a, F b) { return -static_cast<I32>(a.v < b.v); }
        friend I operator<=(F a, F b) { return -static_cast<I32>(a.v <= b.v); }
        /// CPUs disagree here about NaN and the sign of zero, so no result may depend on them.
        friend F min(F a, F b) { return a.v < b.v ? a : b; }
        friend F max(F a, F b) { return a.v > b.v ? a : b; }
        friend F abs(F a) { return __builtin_fabsf(a.v); }
        /// Towards zero. The value must fit.
        friend I truncate(F a) { return static_cast<I32>(a.v); }
        friend I bits(F a) { return __builtin_bit_cast(I32, a.v); }
    };

    static F to_float(I a) { return static_cast<float>(a.value()); }
    static F from_bits(I a) { return __builtin_bit_cast(float, a.v); }

    /// Loads and stores need no alignment.
    static I load(const void* from) {
        I32 x = 0;
        std::memcpy(&x, from, sizeof x);
        return x;
    }
    static void store(void* to, I a) { std::memcpy(to, &a.v, sizeof a.v); }
    /// Stores the low half of each lane, packed.
    static void store_halves(void* to, I a) {
        const auto half = static_cast<std::uint16_t>(a.v);
        std::memcpy(to, &half, sizeof half);
    }
    /// Neighbouring pixels of one row, from a tile that is stored block by block.
    static I load_row(const I32* from) { return *from; }
    /// Lane n is the word at address(n).
    template <class Address>
    static I load_each(Address address) {
        return I::of(*address(0));
    }
    /// The same, where each four lanes' words are side by side.
    template <class Address>
    static I load_fours(Address address) {
        return load_each(address);
    }
    static I gather(const Color* table, const I32* index) { return I::of(table[*index]); }
    /// `gather`, and the word after each.
    static void gather_pairs(const Color* table, const I32* index, I& first, I& second) {
        first = gather(table, index);
        second = gather(table + 1, index);
    }

    // Wider types also have load_four, which repeats four floats across the register, and
    // spread<k>, which copies lane k of each four to the other three. Their splat_row puts word k
    // of four in every lane of out[k].

    /// Lane n of out[k] is word k of the four at row(n).
    template <class Row>
    static void load_rows(Row row, I (&out)[4]) {
        for (int k = 0; k < 4; ++k) {
            out[k] = load(reinterpret_cast<const std::byte*>(row(0)) + 4 * k);
        }
    }
    /// The reverse of load_rows, in lane order: a later lane may overwrite an earlier one.
    template <class Row>
    static void store_rows(Row row, I a, I b, I c, I d) {
        const U32 words[]{a.v, b.v, c.v, d.v};
        std::memcpy(row(0), words, sizeof words);
    }

    /// x step_x + y step_y, for the first `width` pixels of a block.
    static I ramp(I /*step_x*/, I /*step_y*/) { return 0; }
    /// `signs` of a whole block.
    static U32 block_signs(const I (&parts)[block_pixels]) {
        U32 mask = 0;
#pragma GCC unroll 8
        for (int n = 0; n < block_pixels; ++n) {
            mask |= signs(parts[n]) << n;
        }
        return mask;
    }
};

} // namespace
} // namespace halfspace::raster::detail
