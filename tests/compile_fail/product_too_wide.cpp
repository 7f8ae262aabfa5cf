// expect: mul and sqr take up to 8192
#include <mpkara/uint.hpp>

const auto square = mpkara::sqr(mpkara::Uint<8200>{});
