// expect: must be below 2^30
#ifndef MPKARA_NO_XSIMD
#define MPKARA_NO_XSIMD
#endif
#include <mpkara/ring_lwe.hpp>

const mpkara::Polynomial<256, 2013265921> polynomial{};
