// The tunings whose arithmetic is tracked. A line is all that a new one needs. Those that a target lacks are left out.
#pragma once

#include <cstddef>
#include <mpkara/tuning.hpp>

namespace mpkara::test {

struct Tracked {
  const char* name;
  Tuning tuning;
  std::size_t bits;  // of Uint and Montgomery
  bool rsa = false;  // whether a key of that size also loads and signs
};

// The first lines, which are quick, are also part of the ordinary tests.
inline constexpr std::size_t basic_tunings = 6;

inline constexpr Tracked tracked_tunings[] = {
    {"portable", {.backend = Backend::portable}, 1024, true},
    {"simd2", {.backend = Backend::simd2, .mul_depth = 2, .sqr_depth = 1}, 1024, true},
    {"reduced_radix", {.backend = Backend::reduced_radix}, 1024, true},
    {"x86_adx", {.backend = Backend::x86_adx}, 1024, true},
    {"x86_avx2", {.backend = Backend::x86_avx2}, 1024, true},
    {"arm64", {.backend = Backend::arm64}, 1024, true},

    {"Prefer::size", {.prefer = Prefer::size}, 1024, true},
    {"the default", {}, 2048, true},
    {"x86_adx_avx2", {.backend = Backend::x86_adx_avx2}, 2048, true},
    {"portable with Karatsuba", {.backend = Backend::portable, .mul_depth = 2, .sqr_depth = 2}, 1056},
    {"simd2 with padding", {.backend = Backend::simd2}, 328},
    {"reduced_radix with folds", {.backend = Backend::reduced_radix}, 4096},
    {"x86_adx with Karatsuba", {.backend = Backend::x86_adx, .mul_depth = 1, .sqr_depth = 1}, 968},
    {"double_operand", {.backend = Backend::portable, .squaring = Squaring::double_operand}, 256},
    {"as_product", {.backend = Backend::portable, .squaring = Squaring::as_product}, 256},
    {"interleaved", {.backend = Backend::portable, .reduction = Reduction::interleaved}, 256},
    {"CICOS", {.backend = Backend::simd2, .reduction = Reduction::interleaved}, 328},
    {"two_way", {.backend = Backend::portable, .reduction = Reduction::two_way}, 256},
    {"two_way on lanes", {.backend = Backend::simd2, .reduction = Reduction::two_way}, 256},
    {"sliding_block", {.squaring = Squaring::sliding_block}, 256},
    {"hybrid_karatsuba", {.backend = Backend::simd2, .reduction = Reduction::hybrid_karatsuba}, 1024},
    {"hybrid_karatsuba2", {.backend = Backend::portable, .reduction = Reduction::hybrid_karatsuba2}, 328},
    {"ladder", {.backend = Backend::portable, .exponentiation = Exponentiation::ladder}, 256},
    {"right_to_left", {.backend = Backend::portable, .exponentiation = Exponentiation::right_to_left}, 256},
    {"left_to_right", {.backend = Backend::portable, .exponentiation = Exponentiation::left_to_right}, 256},
};

}  // namespace mpkara::test
