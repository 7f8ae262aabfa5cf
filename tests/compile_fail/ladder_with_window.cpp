// expect: takes one bit a step
#ifndef MPKARA_NO_XSIMD
#define MPKARA_NO_XSIMD
#endif
#include <mpkara/montgomery.hpp>

using mpkara::Exponentiation;
const auto modulus =
    mpkara::Montgomery<256, mpkara::Tuning{.exponentiation = Exponentiation::ladder, .window = 4}>::create(3);
