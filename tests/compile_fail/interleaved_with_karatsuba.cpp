// expect: form no whole product
#define MPKARA_NO_XSIMD
#include <mpkara/montgomery.hpp>

using mpkara::Reduction;
const auto modulus =
    mpkara::Montgomery<256, mpkara::Tuning{.mul_depth = 1, .reduction = Reduction::interleaved}>::create(3);
