// expect: need xsimd
#ifndef MPKARA_NO_XSIMD
#define MPKARA_NO_XSIMD
#endif
#include <mpkara/uint.hpp>

const auto product = mpkara::sqr<mpkara::Tuning{.backend = mpkara::Backend::simd2}>(mpkara::Uint<256>{});
