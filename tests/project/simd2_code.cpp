// One product or square on Backend::simd2 and nothing else, so that its disassembly shows what the lanes became.
#include <mpkara/uint.hpp>

using namespace mpkara;

constexpr Tuning simd2{.backend = Backend::simd2};

#ifdef MPKARA_SQUARE
Uint<4096> square(const Uint<2048>& a) { return sqr<simd2>(a); }
#else
Uint<4096> product(const Uint<2048>& a, const Uint<2048>& b) { return mul<simd2>(a, b); }
#endif
