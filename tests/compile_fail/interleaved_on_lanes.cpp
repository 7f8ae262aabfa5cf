// expect: two_way run on Backend::portable, simd2 and arm_umaal
#include <mpkara/montgomery.hpp>

using namespace mpkara;
const auto modulus =
    Montgomery<256, Tuning{.backend = Backend::reduced_radix, .reduction = Reduction::interleaved}>::create(3);
