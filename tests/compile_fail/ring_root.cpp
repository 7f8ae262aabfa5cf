// expect: 2N must divide Q - 1
#ifndef MPKARA_NO_XSIMD
#define MPKARA_NO_XSIMD
#endif
#include <mpkara/ring_lwe.hpp>

const mpkara::Polynomial<512, 7681> polynomial{};
