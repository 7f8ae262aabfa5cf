// expect: A curve's field has its own product and reduction
#include <mpkara/k571.hpp>

const auto key = mpkara::K571::public_key<mpkara::Tuning{.mul_depth = 1}>(std::string_view());
