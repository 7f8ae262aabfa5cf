// The code of every back end in list.hpp.
#pragma once

#include "arm64/kernels.hpp"
#include "arm_umaal/kernels.hpp"
#include "avr/kernels.hpp"
#include "portable/kernels.hpp"
#include "reduced_radix/kernels.hpp"
#include "simd2/kernels.hpp"
#include "x86_adx/kernels.hpp"
#include "x86_adx_avx2/kernels.hpp"
#include "x86_avx2/kernels.hpp"
#include "x86_avx512/kernels.hpp"
#include "x86_ifma/kernels.hpp"
