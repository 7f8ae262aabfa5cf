// expect: left_to_right run on Backend::portable and arm_umaal
#include <mpkara/montgomery.hpp>

using namespace mpkara;
const auto modulus =
    Montgomery<256, Tuning{.backend = Backend::simd2, .exponentiation = Exponentiation::ladder}>::create(3);
