// expect: Backend::arm_umaal needs a 32-bit ARM target
#include <mpkara/uint.hpp>

const auto square = mpkara::sqr<mpkara::Tuning{.backend = mpkara::Backend::arm_umaal}>(mpkara::Uint<256>{});
