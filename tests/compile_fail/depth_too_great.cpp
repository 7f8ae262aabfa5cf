// expect: A Karatsuba depth must be automatic
#include <mpkara/uint.hpp>

const auto product = mpkara::sqr<mpkara::Tuning{.sqr_depth = 3}>(mpkara::Uint<256>{});
