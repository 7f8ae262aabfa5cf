// Runs a check on each back end.
#pragma once

#include <mpkara/tuning.hpp>

#include "support/catch.hpp"

namespace mpkara::test {

template <Backend B>
struct BackendTag {
  static constexpr Backend backend = B;
};

struct Portable : BackendTag<Backend::portable> {};
struct Simd2 : BackendTag<Backend::simd2> {};
struct Reduced : BackendTag<Backend::reduced_radix> {};
struct Arm64 : BackendTag<Backend::arm64> {};
struct Umaal : BackendTag<Backend::arm_umaal> {};
struct Adx : BackendTag<Backend::x86_adx> {};
struct Ifma : BackendTag<Backend::x86_ifma> {};
struct Avx2 : BackendTag<Backend::x86_avx2> {};
struct AdxAvx2 : BackendTag<Backend::x86_adx_avx2> {};
struct Avx512 : BackendTag<Backend::x86_avx512> {};

// At 2048 bits: the paper's depths for its kernels, and the library's choice for the others.
constexpr Tuning typical_tuning(Backend backend) {
  if (backend == Backend::simd2) return {.backend = backend, .mul_depth = 3, .sqr_depth = 2};
  return {.backend = backend};
}

// Calls check.operator()<backend>(), or reports a skip if this build or CPU lacks the back end.
template <class Tag, class Check>
void on_backend(const Check& check) {
  if (!available(Tag::backend)) MPKARA_SKIP("this build or CPU lacks the back end");
  if constexpr (detail::is_built(Tag::backend)) check.template operator()<Tag::backend>();
}

}  // namespace mpkara::test

#define MPKARA_BACKEND_TEST(name) TEMPLATE_TEST_CASE(name, "", Portable, Simd2, Reduced, Arm64, Umaal, Adx, Ifma)
// x86_avx2 and x86_adx_avx2 have code of their own only for RSA.
#define MPKARA_RSA_BACKEND_TEST(name) \
  TEMPLATE_TEST_CASE(name, "", Portable, Simd2, Reduced, Arm64, Umaal, Adx, Avx2, AdxAvx2, Ifma)
