// Eight lanes: one block of pixels in a register. scalar.hpp says what each operation means.
#pragma once

#include "layout.hpp"

#include <immintrin.h>

namespace halfspace::raster::detail {
namespace {

struct Avx2 {
    static constexpr int width = 8;
    static constexpr bool multiplies_cheaply = true;
    static constexpr bool walks_columns = false;

    struct I {
        __m256i v;
        I() = default;
        I(__m256i x) : v(x) {}
        [[gnu::always_inline]] I(I32 x) : v(_mm256_set1_epi32(x)) {
#ifndef __clang__
            // g++ builds an integer constant anew for each use, in three instructions. A float it
            // loads, if it cannot see that the float is wanted as an integer.
            if (__builtin_constant_p(x) && x != 0 && x != -1) {
                __m256 hidden = _mm256_set1_ps(__builtin_bit_cast(float, x));
                __asm__("" : "+x"(hidden));
                v = _mm256_castps_si256(hidden);
            }
#endif
        }
        [[nodiscard]] __m256 floats() const { return _mm256_castsi256_ps(v); }

        friend I operator+(I a, I b) { return _mm256_add_epi32(a.v, b.v); }
        friend I operator-(I a, I b) { return _mm256_sub_epi32(a.v, b.v); }
        friend I operator*(I a, I b) { return _mm256_mullo_epi32(a.v, b.v); }
        friend I operator&(I a, I b) { return _mm256_and_si256(a.v, b.v); }
        friend I operator|(I a, I b) { return _mm256_or_si256(a.v, b.v); }
        friend I operator^(I a, I b) { return _mm256_xor_si256(a.v, b.v); }
        friend I operator<<(I a, int n) { return _mm256_slli_epi32(a.v, n); }
        friend I operator>>(I a, int n) { return _mm256_srai_epi32(a.v, n); }
        friend I shift_right(I a, const I32* n) { return _mm256_srav_epi32(a.v, I(*n).v); }
        friend I operator<(I a, I b) { return _mm256_cmpgt_epi32(b.v, a.v); }
        friend I operator==(I a, I b) { return _mm256_cmpeq_epi32(a.v, b.v); }
        friend I and_not(I a, I b) { return _mm256_andnot_si256(b.v, a.v); }
        friend I select(I mask, I a, I b) { return select_negative(mask, a, b); }
        friend I select_negative(I sign, I a, I b) {
            // g++ puts a needless comparison before the intrinsic, and loads `b` a second time.
            __m256i picked;
            __asm__("vblendvps %3, %2, %1, %0" : "=x"(picked) : "x"(b.v), "x"(a.v), "x"(sign.v));
            return picked;
        }
        friend I min(I a, I b) { return _mm256_min_epi32(a.v, b.v); }
        friend I max(I a, I b) { return _mm256_max_epi32(a.v, b.v); }
        friend I min_small(I a, I b) { return min(a, b); }
        friend I max_small(I a, I b) { return max(a, b); }
        friend I dot_small(I a, I x, I b, I y) { return a * x + b * y; }
        friend I multiply_small(I a, I b) { return _mm256_madd_epi16(a.v, (b & 0xffff).v); }
        friend U32 signs(I a) { return static_cast<U32>(_mm256_movemask_ps(a.floats())); }

        friend I factor(I a) {
            const __m128i low_twice =
                _mm_setr_epi8(0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13);
            return _mm256_shuffle_epi8(a.v, _mm256_set_m128i(low_twice, low_twice));
        }
        friend I scale(I pair, I by) { return multiply_halves(pair, by); }
        friend I multiply_halves(I a, I b) { return _mm256_mullo_epi16(a.v, b.v); }
        // Negative, since 256 in 15 bits of fraction would not fit.
        friend I mix_weight(I t) {
            return multiply_halves(factor(t), static_cast<I32>(0xff80ff80));
        }
        friend I mix(I a, I b, I weight) {
            return _mm256_add_epi16(a.v, _mm256_mulhrs_epi16(_mm256_sub_epi16(a.v, b.v), weight.v));
        }
        friend I with_low_half(I a, I b) { return _mm256_blend_epi16(a.v, b.v, 0x55); }
        friend void saturate(I& a, I& b) {
            const __m256i bytes = _mm256_packus_epi16(a.v, b.v);
            a = _mm256_unpacklo_epi8(bytes, _mm256_setzero_si256());
            b = _mm256_unpackhi_epi8(bytes, _mm256_setzero_si256());
        }
        friend I shift_halves_right(I a, int n) { return _mm256_srli_epi16(a.v, n); }
        friend I add_bytes_saturating(I a, I b) { return _mm256_adds_epu8(a.v, b.v); }
    };

    struct F {
        __m256 v;
        F() = default;
        F(__m256 x) : v(x) {}
        F(float x) : v(_mm256_set1_ps(x)) {}

        friend F operator+(F a, F b) { return _mm256_add_ps(a.v, b.v); }
        friend F operator-(F a, F b) { return _mm256_sub_ps(a.v, b.v); }
        friend F operator*(F a, F b) { return _mm256_mul_ps(a.v, b.v); }
        friend F operator/(F a, F b) { return _mm256_div_ps(a.v, b.v); }
        friend I operator<(F a, F b) { return bits(F(_mm256_cmp_ps(a.v, b.v, _CMP_LT_OQ))); }
        friend I operator<=(F a, F b) { return bits(F(_mm256_cmp_ps(a.v, b.v, _CMP_LE_OQ))); }
        friend F min(F a, F b) { return _mm256_min_ps(a.v, b.v); }
        friend F max(F a, F b) { return _mm256_max_ps(a.v, b.v); }
        friend F abs(F a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a.v); }
        friend I truncate(F a) { return _mm256_cvttps_epi32(a.v); }
        friend I bits(F a) { return _mm256_castps_si256(a.v); }
    };

    static F to_float(I a) { return _mm256_cvtepi32_ps(a.v); }
    static F from_bits(I a) { return a.floats(); }

    static I load(const void* from) {
        return _mm256_loadu_si256(static_cast<const __m256i*>(from));
    }
    static void store(void* to, I a) { _mm256_storeu_si256(static_cast<__m256i*>(to), a.v); }
    static void store_halves(void* to, I a) {
        const __m256i low = (a & 0xffff).v;
        store_half(to,
                   _mm_packus_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1)));
    }
    static I load_row(const I32* from) { return load_two(from, from + block_pixels); }

    // The gather instruction is no faster than this, and on some CPUs far slower.
    template <class Address>
    [[gnu::always_inline]] static I load_each(Address address) {
        const auto at = [&](int n) __attribute__((always_inline)) {
            return I(static_cast<I32>(*address(n))).v;
        };
        const auto two = [&](int n) __attribute__((always_inline)) {
            return _mm256_blend_epi32(at(n), at(n + 1), 0xaa);
        };
        const auto four = [&](int n) __attribute__((always_inline)) {
            return _mm256_blend_epi32(two(n), two(n + 2), 0xcc);
        };
        return _mm256_blend_epi32(four(0), four(4), 0xf0);
    }
    template <class Address>
    [[gnu::always_inline]] static I load_fours(Address address) {
        return load_two(address(0), address(4));
    }
    [[gnu::always_inline]] static I gather(const Color* table, const I32* index) {
        return load_each([&](int n) { return table + static_cast<U32>(index[n]); });
    }
    [[gnu::always_inline]] static void gather_pairs(const Color* table, const I32* index, I& first,
                                                    I& second) {
        const auto at = [&](int n) __attribute__((always_inline)) {
            long long pair = 0;
            __builtin_memcpy(&pair, table + static_cast<U32>(index[n]), sizeof pair);
            return _mm256_set1_epi64x(pair);
        };
        const auto two = [&](int n) __attribute__((always_inline)) {
            return _mm256_blend_epi32(at(n), at(n + 1), 0xcc);
        };
        const auto four = [&](int n) __attribute__((always_inline)) {
            return I(_mm256_blend_epi32(two(n), two(n + 4), 0xf0));
        };
        const __m256 low = four(0).floats();
        const __m256 high = four(2).floats();
        first = _mm256_castps_si256(_mm256_shuffle_ps(low, high, 0x88));
        second = _mm256_castps_si256(_mm256_shuffle_ps(low, high, 0xdd));
    }

    static F load_four(const I32* from) {
        return I(_mm256_broadcastsi128_si256(
                     _mm_loadu_si128(reinterpret_cast<const __m128i*>(from))))
            .floats();
    }
    template <int k>
    static F spread(F a) {
        return I(_mm256_shuffle_epi32(bits(a).v, k * 0x55)).floats();
    }

    template <class Row>
    [[gnu::always_inline]] static void load_rows(Row row, I (&out)[4]) {
        transpose(load_two(row(0), row(4)), load_two(row(1), row(5)), load_two(row(2), row(6)),
                  load_two(row(3), row(7)), out);
    }
    template <class Row>
    [[gnu::always_inline]] static void store_rows(Row row, I a, I b, I c, I d) {
        I rows[4];
        transpose(a, b, c, d, rows);
#pragma GCC unroll 4
        for (int n = 0; n < 4; ++n) {
            store_half(row(n), _mm256_castsi256_si128(rows[n].v));
        }
#pragma GCC unroll 4
        for (int n = 0; n < 4; ++n) {
            store_half(row(n + 4), _mm256_extracti128_si256(rows[n].v, 1));
        }
    }

    static void splat_row(const I32* row, I* out) {
#pragma GCC unroll 4
        for (int k = 0; k < 4; ++k) {
            out[k] =
                _mm256_castps_si256(_mm256_broadcast_ss(reinterpret_cast<const float*>(row + k)));
        }
    }

    static I ramp(I step_x, I step_y) {
        return step_x * _mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3) +
               _mm256_blend_epi32(_mm256_setzero_si256(), step_y.v, 0xf0);
    }
    static U32 block_signs(const I (&parts)[1]) { return signs(parts[0]); }

private:
    static I load_two(const void* low, const void* high) {
        return _mm256_loadu2_m128i(static_cast<const __m128i*>(high),
                                   static_cast<const __m128i*>(low));
    }
    static void store_half(void* to, __m128i half) {
        _mm_storeu_si128(static_cast<__m128i*>(to), half);
    }
    static void transpose(I a, I b, I c, I d, I (&out)[4]) {
        const __m256i ab_low = _mm256_unpacklo_epi32(a.v, b.v);
        const __m256i ab_high = _mm256_unpackhi_epi32(a.v, b.v);
        const __m256i cd_low = _mm256_unpacklo_epi32(c.v, d.v);
        const __m256i cd_high = _mm256_unpackhi_epi32(c.v, d.v);
        out[0] = _mm256_unpacklo_epi64(ab_low, cd_low);
        out[1] = _mm256_unpackhi_epi64(ab_low, cd_low);
        out[2] = _mm256_unpacklo_epi64(ab_high, cd_high);
        out[3] = _mm256_unpackhi_epi64(ab_high, cd_high);
    }
};

} // namespace
} // namespace halfspace::raster::detail
