// expect: must be a prime
#ifndef MPKARA_NO_XSIMD
#define MPKARA_NO_XSIMD
#endif
#include <mpkara/ring_lwe.hpp>

const mpkara::Polynomial<256, 513> polynomial{};
