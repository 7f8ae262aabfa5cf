// expect: sliding_block runs on Backend::portable
#include <mpkara/montgomery.hpp>

using namespace mpkara;
const auto modulus = Montgomery<256, Tuning{.backend = Backend::simd2, .squaring = Squaring::sliding_block}>::create(3);
