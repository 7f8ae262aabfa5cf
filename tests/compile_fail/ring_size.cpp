// expect: power of two
#ifndef MPKARA_NO_XSIMD
#define MPKARA_NO_XSIMD
#endif
#include <mpkara/ring_lwe.hpp>

const mpkara::Polynomial<96, 193> polynomial{};
