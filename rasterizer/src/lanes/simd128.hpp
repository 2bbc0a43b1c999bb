// Four lanes through SIMDe: SSE2, NEON or wasm SIMD. scalar.hpp says what each operation means.
//
// NEON is used directly where SIMDe's translation is inexact (division on ARMv7), or spends
// several instructions on an x86 detail that the kernel does not rely on. So is wasm SIMD, where
// SIMDe would take one lane at a time.
#pragma once

#include "layout.hpp"

// The kernel converts only floats that fit.
#define SIMDE_FAST_CONVERSION_RANGE
#define SIMDE_FAST_NANS
#include <simde/x86/sse4.1.h>

namespace halfspace::raster::detail {
namespace {

struct Simd128 {
    static constexpr int width = 4;
#ifdef __SSE2__
    static constexpr bool multiplies_cheaply = false;
#else
    static constexpr bool multiplies_cheaply = true;
#endif
#ifdef __arm__
    static constexpr bool walks_columns = true;
#else
    static constexpr bool walks_columns = false;
#endif

    struct I {
        simde__m128i v;
        I() = default;
        I(simde__m128i x) : v(x) {}
        I(I32 x) : v(simde_mm_set1_epi32(x)) {}

        friend I operator+(I a, I b) { return simde_mm_add_epi32(a.v, b.v); }
        friend I operator-(I a, I b) { return simde_mm_sub_epi32(a.v, b.v); }
        friend I operator*(I a, I b) { return simde_mm_mullo_epi32(a.v, b.v); }
        friend I operator&(I a, I b) { return simde_mm_and_si128(a.v, b.v); }
        friend I operator|(I a, I b) { return simde_mm_or_si128(a.v, b.v); }
        friend I operator^(I a, I b) { return simde_mm_xor_si128(a.v, b.v); }
        friend I operator<(I a, I b) { return simde_mm_cmpgt_epi32(b.v, a.v); }
        friend I operator==(I a, I b) { return simde_mm_cmpeq_epi32(a.v, b.v); }
        friend I and_not(I a, I b) { return simde_mm_andnot_si128(b.v, a.v); }
        friend I select_negative(I sign, I a, I b) { return select(sign >> 31, a, b); }
        // Both halves of a sign-extended number pick the same side.
        friend I min_small(I a, I b) { return simde_mm_min_epi16(a.v, b.v); }
        friend I max_small(I a, I b) { return simde_mm_max_epi16(a.v, b.v); }
        friend I scale(I pair, I by) { return multiply_halves(pair, by); }
#ifdef __wasm_simd128__
        friend I multiply_halves(I a, I b) { return wasm_i16x8_mul(a.v, b.v); }
#else
        friend I multiply_halves(I a, I b) { return simde_mm_mullo_epi16(a.v, b.v); }
#endif
        friend I add_bytes_saturating(I a, I b) { return simde_mm_adds_epu8(a.v, b.v); }
        friend I with_low_half(I a, I b) { return select(I(0xffff), b, a); }
        friend void saturate(I& a, I& b) {
            a = min_small(max_small(a, I(0)), I(0x00ff00ff));
            b = min_small(max_small(b, I(0)), I(0x00ff00ff));
        }
#if defined(__SSE2__) && !defined(__SSE4_1__)
        friend I min(I a, I b) { return select(a < b, a, b); }
        friend I max(I a, I b) { return select(a < b, b, a); }
#else
        friend I min(I a, I b) { return simde_mm_min_epi32(a.v, b.v); }
        friend I max(I a, I b) { return simde_mm_max_epi32(a.v, b.v); }
#endif

        // SIMDe's shifts want a literal; the compiler's own take any count, and fold a constant.
        using Words = U32 __attribute__((vector_size(16)));
        using Ints = I32 __attribute__((vector_size(16)));
        using Halves = std::uint16_t __attribute__((vector_size(16)));
        template <class Vector>
        [[nodiscard]] Vector as() const {
            return __builtin_bit_cast(Vector, v);
        }
        template <class Vector>
        static I of(Vector x) {
            return __builtin_bit_cast(simde__m128i, x);
        }
        friend I operator<<(I a, int n) { return of(a.as<Words>() << n); }
        friend I operator>>(I a, int n) { return of(a.as<Ints>() >> n); }
        friend I shift_right(I a, const I32* n) { return a >> *n; }
        friend I shift_halves_right(I a, int n) { return of(a.as<Halves>() >> n); }

#ifdef __ARM_NEON
        friend I select(I mask, I a, I b) {
            return of(vbslq_s32(mask.as<uint32x4_t>(), a.as<int32x4_t>(), b.as<int32x4_t>()));
        }
        friend I dot_small(I a, I x, I b, I y) { return a * x + b * y; }
        friend U32 signs(I a) {
#ifdef __aarch64__
            return vaddvq_u32(vandq_u32(vcltzq_s32(a.as<int32x4_t>()), uint32x4_t{1, 2, 4, 8}));
#else
            const int32x4_t bits = vandq_s32((a >> 31).as<int32x4_t>(), int32x4_t{1, 2, 4, 8});
            const int32x2_t pair = vorr_s32(vget_low_s32(bits), vget_high_s32(bits));
            return static_cast<U32>(vget_lane_s32(vpadd_s32(pair, pair), 0));
#endif
        }
        friend I factor(I a) { return of(vsliq_n_s32(a.as<int32x4_t>(), a.as<int32x4_t>(), 16)); }
        // Negative, since 256 in 15 bits of fraction would not fit.
        friend I mix_weight(I t) { return of(factor(t).as<int16x8_t>() * std::int16_t{-128}); }
        friend I mix(I a, I b, I weight) {
            const auto from = a.as<int16x8_t>();
            return of(from + vqrdmulhq_s16(from - b.as<int16x8_t>(), weight.as<int16x8_t>()));
        }
        friend I multiply_small(I a, I b) { return a * b; }
#elif defined(__wasm_simd128__)
        friend I select(I mask, I a, I b) { return wasm_v128_bitselect(a.v, b.v, mask.v); }
        friend I dot_small(I a, I x, I b, I y) { return a * x + b * y; }
        friend U32 signs(I a) { return static_cast<U32>(wasm_i32x4_bitmask(a.v)); }
        friend I factor(I a) { return wasm_i16x8_shuffle(a.v, a.v, 0, 0, 2, 2, 4, 4, 6, 6); }
        friend I multiply_small(I a, I b) { return a * b; }
#else
        friend I select(I mask, I a, I b) { return b ^ ((a ^ b) & mask); }
        friend I dot_small(I a, I x, I b, I y) {
            return simde_mm_madd_epi16(((a & 0xffff) | (b << 16)).v, ((x & 0xffff) | (y << 16)).v);
        }
        friend U32 signs(I a) {
            return static_cast<U32>(simde_mm_movemask_ps(simde_mm_castsi128_ps(a.v)));
        }
        friend I factor(I a) {
            return simde_mm_shufflehi_epi16(simde_mm_shufflelo_epi16(a.v, 0xa0), 0xa0);
        }
        friend I multiply_small(I a, I b) { return simde_mm_madd_epi16(a.v, (b & 0xffff).v); }
#endif
#ifndef __ARM_NEON
        friend I mix_weight(I t) { return factor(t); }
        friend I mix(I a, I b, I weight) {
            const I change = multiply_halves(of(b.as<Halves>() - a.as<Halves>()), weight);
            return of(((a.as<Halves>() << 8) + change.as<Halves>() + 128) >> 8);
        }
#endif
    };

    struct F {
        simde__m128 v;
        F() = default;
        F(simde__m128 x) : v(x) {}
        F(float x) : v(simde_mm_set1_ps(x)) {}

        friend F operator+(F a, F b) { return simde_mm_add_ps(a.v, b.v); }
        friend F operator-(F a, F b) { return simde_mm_sub_ps(a.v, b.v); }
        friend F operator*(F a, F b) { return simde_mm_mul_ps(a.v, b.v); }
        friend F operator/(F a, F b) {
#if defined(__ARM_NEON) && !defined(__aarch64__)
            return a.v / b.v; // four exact VFP divisions
#else
            return simde_mm_div_ps(a.v, b.v);
#endif
        }
#ifdef __ARM_NEON
#ifdef __arm__
        // On ARMv7, SIMDe would compare one lane at a time, and so would g++ with the intrinsics.
        friend I operator<(F a, F b) {
            int32x4_t mask;
            asm("vcgt.f32 %q0, %q2, %q1" : "=w"(mask) : "w"(a.v), "w"(b.v));
            return I::of(mask);
        }
        friend I operator<=(F a, F b) {
            int32x4_t mask;
            asm("vcge.f32 %q0, %q2, %q1" : "=w"(mask) : "w"(a.v), "w"(b.v));
            return I::of(mask);
        }
#else
        friend I operator<(F a, F b) { return I::of(vcltq_f32(a.v, b.v)); }
        friend I operator<=(F a, F b) { return I::of(vcleq_f32(a.v, b.v)); }
#endif
        friend F min(F a, F b) { return vminq_f32(a.v, b.v); }
        friend F max(F a, F b) { return vmaxq_f32(a.v, b.v); }
        friend F abs(F a) { return vabsq_f32(a.v); }
#else
        friend I operator<(F a, F b) { return bits(F(simde_mm_cmplt_ps(a.v, b.v))); }
        friend I operator<=(F a, F b) { return bits(F(simde_mm_cmple_ps(a.v, b.v))); }
        friend F min(F a, F b) { return simde_mm_min_ps(a.v, b.v); }
        friend F max(F a, F b) { return simde_mm_max_ps(a.v, b.v); }
        friend F abs(F a) { return from_bits(bits(a) & 0x7fffffff); }
#endif
        friend I truncate(F a) { return simde_mm_cvttps_epi32(a.v); }
        friend I bits(F a) { return simde_mm_castps_si128(a.v); }
    };

#ifdef __arm__
    /// Hides from the compiler how a value was made. It would work out later values from earlier
    /// ones instead, and run out of registers.
    static void pin(I& a) { asm("" : "+w"(a.v)); }
    static void pin(const I32*& pointer) { asm("" : "+r"(pointer)); }

    /// The walk's commonest loop: down `rows` rows of one column of blocks, gives `word` to each
    /// pixel that is inside three edges and nearer than its depth, which is the fourth plane.
    /// Compilers spend a quarter more on it, as they cannot keep a block in neighbouring registers.
    [[gnu::always_inline]] static void paint_column(I (&value)[4], const I (&step)[4], I word,
                                                    I32* color, I32* depth, I32 rows) {
#define HALFSPACE_PAINT_ROW(stored, painted)                                                       \
    "vcgt.s32 q4, " stored ", %q3\n vand q4, q4, %q0\n vand q4, q4, %q1\n vand q4, q4, %q2\n"      \
    "vshr.s32 q4, q4, #31\n vbit " stored ", %q3, q4\n vbit " painted ", %q11, q4\n"               \
    "vadd.i32 %q0, %q0, %q7\n vadd.i32 %q1, %q1, %q8\n"                                            \
    "vadd.i32 %q2, %q2, %q9\n vadd.i32 %q3, %q3, %q10\n"
        // clang-format off
        asm volatile("1: vld1.32 {d0-d3}, [%5:256]\n vld1.32 {d4-d7}, [%4:256]\n"
                     HALFSPACE_PAINT_ROW("q0", "q2")
                     HALFSPACE_PAINT_ROW("q1", "q3")
                     "subs %6, %6, #2\n"
                     "vst1.32 {d0-d3}, [%5:256], %12\n vst1.32 {d4-d7}, [%4:256], %12\n"
                     "bne 1b"
                     : "+&w"(value[0].v), "+&w"(value[1].v), "+&w"(value[2].v), "+&w"(value[3].v),
                       "+&r"(color), "+&r"(depth), "+&r"(rows)
                     : "w"(step[0].v), "w"(step[1].v), "w"(step[2].v), "w"(step[3].v), "w"(word.v),
                       "r"(block_height * tile_size * sizeof(I32))
                     : "q0", "q1", "q2", "q3", "q4", "cc", "memory");
        // clang-format on
#undef HALFSPACE_PAINT_ROW
    }
#endif

    static F to_float(I a) { return simde_mm_cvtepi32_ps(a.v); }
    static F from_bits(I a) { return simde_mm_castsi128_ps(a.v); }

    static I load(const void* from) { return simde_mm_loadu_si128(from); }
    static void store(void* to, I a) { simde_mm_storeu_si128(to, a.v); }
    static void store_halves(void* to, I a) {
        const simde__m128i low = ((a << 16) >> 16).v;
        const simde__m128i packed = simde_mm_packs_epi32(low, low);
        __builtin_memcpy(to, &packed, 8);
    }
#ifdef __ARM_NEON
    /// Eight colours as rgb565.
    static void store_565(void* to, I a, I b) {
        const uint16x8x2_t halves = vuzpq_u16(a.as<uint16x8_t>(), b.as<uint16x8_t>());
        const uint16x8_t green_blue = halves.val[0];
        const uint16x8_t red_green = vsriq_n_u16(vshlq_n_u16(halves.val[1], 8), green_blue, 5);
        vst1q_u8(static_cast<std::uint8_t*>(to),
                 vreinterpretq_u8_u16(vsriq_n_u16(red_green, vshlq_n_u16(green_blue, 8), 11)));
    }
#endif
    static I load_row(const I32* from) { return load(from); }
    template <class Address>
    [[gnu::always_inline]] static I load_each(Address address) {
        return I::of(I::Words{*address(0), *address(1), *address(2), *address(3)});
    }
    template <class Address>
    [[gnu::always_inline]] static I load_fours(Address address) {
        return load(address(0));
    }
    [[gnu::always_inline]] static I gather(const Color* table, const I32* index) {
        return load_each([&](int n) { return table + static_cast<U32>(index[n]); });
    }
    [[gnu::always_inline]] static void gather_pairs(const Color* table, const I32* index, I& first,
                                                    I& second) {
        const auto two = [&](int n) {
            using Pairs = std::uint64_t __attribute__((vector_size(16)));
            std::uint64_t low = 0;
            std::uint64_t high = 0;
            __builtin_memcpy(&low, table + static_cast<U32>(index[n]), sizeof low);
            __builtin_memcpy(&high, table + static_cast<U32>(index[n + 1]), sizeof high);
            return __builtin_bit_cast(I::Words, Pairs{low, high});
        };
        const I::Words low = two(0);
        const I::Words high = two(2);
        first = I::of(__builtin_shufflevector(low, high, 0, 2, 4, 6));
        second = I::of(__builtin_shufflevector(low, high, 1, 3, 5, 7));
    }

    static F load_four(const I32* from) { return from_bits(load(from)); }
    template <int k>
    static F spread(F a) {
#ifdef __ARM_NEON
        return vdupq_lane_f32(k < 2 ? vget_low_f32(a.v) : vget_high_f32(a.v), k % 2);
#else
        const auto words = bits(a).as<I::Words>();
        return from_bits(I::of(__builtin_shufflevector(words, words, k, k, k, k)));
#endif
    }

    template <class Row>
    [[gnu::always_inline]] static void load_rows(Row row, I (&out)[4]) {
        transpose(load(row(0)), load(row(1)), load(row(2)), load(row(3)), out);
    }
    template <class Row>
    [[gnu::always_inline]] static void store_rows(Row row, I a, I b, I c, I d) {
        I rows[4];
        transpose(a, b, c, d, rows);
#pragma GCC unroll 4
        for (int n = 0; n < 4; ++n) {
            store(row(n), rows[n]);
        }
    }

    static void splat_row(const I32* row, I* out) {
#ifdef __ARM_NEON
        const int32x4_t words = vld1q_s32(row);
        out[0] = I::of(vdupq_lane_s32(vget_low_s32(words), 0));
        out[1] = I::of(vdupq_lane_s32(vget_low_s32(words), 1));
        out[2] = I::of(vdupq_lane_s32(vget_high_s32(words), 0));
        out[3] = I::of(vdupq_lane_s32(vget_high_s32(words), 1));
#else
        const simde__m128i words = load(row).v;
        out[0] = simde_mm_shuffle_epi32(words, 0x00);
        out[1] = simde_mm_shuffle_epi32(words, 0x55);
        out[2] = simde_mm_shuffle_epi32(words, 0xaa);
        out[3] = simde_mm_shuffle_epi32(words, 0xff);
#endif
    }

#ifdef __ARM_NEON
    static I ramp(I step_x, I /*step_y*/) { return step_x * simde_mm_setr_epi32(0, 1, 2, 3); }
    static U32 block_signs(const I (&parts)[2]) {
#ifdef __aarch64__
        const int16x8_t high = vuzp2q_s16(parts[0].as<int16x8_t>(), parts[1].as<int16x8_t>());
        return vaddvq_u16(vandq_u16(vcltzq_s16(high), uint16x8_t{1, 2, 4, 8, 16, 32, 64, 128}));
#else
        // Each sign is folded into its neighbour's lane, until one byte holds all eight.
        const uint16x8_t high = vcombine_u16(vshrn_n_u32(parts[0].as<uint32x4_t>(), 16),
                                             vshrn_n_u32(parts[1].as<uint32x4_t>(), 16));
        uint64x1_t ones = vreinterpret_u64_u8(vshr_n_u8(vshrn_n_u16(high, 8), 7));
        ones = vsra_n_u64(ones, ones, 7);
        ones = vsra_n_u64(ones, ones, 14);
        ones = vsra_n_u64(ones, ones, 28);
        return vget_lane_u8(vreinterpret_u8_u64(ones), 0);
#endif
    }
#elif defined(__wasm_simd128__)
    static I ramp(I step_x, I /*step_y*/) { return step_x * simde_mm_setr_epi32(0, 1, 2, 3); }
    static U32 block_signs(const I (&parts)[2]) {
        const v128_t halves = wasm_i16x8_narrow_i32x4(parts[0].v, parts[1].v);
        return static_cast<U32>(wasm_i16x8_bitmask(halves));
    }
#else
    static I ramp(I step_x, I /*step_y*/) {
        return (step_x & simde_mm_setr_epi32(0, -1, 0, -1)) +
               simde_mm_slli_si128((step_x + step_x).v, 8);
    }
    static U32 block_signs(const I (&parts)[2]) {
        const simde__m128i halves = simde_mm_packs_epi32(parts[0].v, parts[1].v);
        return static_cast<U32>(
            simde_mm_movemask_epi8(simde_mm_packs_epi16(halves, simde_mm_setzero_si128())));
    }
#endif

private:
    static void transpose(I a, I b, I c, I d, I (&out)[4]) {
#ifdef __ARM_NEON
        const auto zip = [](I x, I y) { return vzipq_s32(x.as<int32x4_t>(), y.as<int32x4_t>()); };
        const int32x4x2_t ac = zip(a, c);
        const int32x4x2_t bd = zip(b, d);
        const int32x4x2_t low = vzipq_s32(ac.val[0], bd.val[0]);
        const int32x4x2_t high = vzipq_s32(ac.val[1], bd.val[1]);
        out[0] = I::of(low.val[0]);
        out[1] = I::of(low.val[1]);
        out[2] = I::of(high.val[0]);
        out[3] = I::of(high.val[1]);
#else
        const simde__m128i ab_low = simde_mm_unpacklo_epi32(a.v, b.v);
        const simde__m128i ab_high = simde_mm_unpackhi_epi32(a.v, b.v);
        const simde__m128i cd_low = simde_mm_unpacklo_epi32(c.v, d.v);
        const simde__m128i cd_high = simde_mm_unpackhi_epi32(c.v, d.v);
        out[0] = simde_mm_unpacklo_epi64(ab_low, cd_low);
        out[1] = simde_mm_unpackhi_epi64(ab_low, cd_low);
        out[2] = simde_mm_unpacklo_epi64(ab_high, cd_high);
        out[3] = simde_mm_unpackhi_epi64(ab_high, cd_high);
#endif
    }
};

} // namespace
} // namespace halfspace::raster::detail
