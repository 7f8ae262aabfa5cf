// expect: form no whole product
#ifndef MPKARA_NO_XSIMD
#define MPKARA_NO_XSIMD
#endif
#include <mpkara/montgomery.hpp>

using mpkara::Reduction;
const auto modulus =
    mpkara::Montgomery<256, mpkara::Tuning{.mul_depth = 1, .reduction = Reduction::interleaved}>::create(3);
