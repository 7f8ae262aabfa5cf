// The kernels of Backend::avr, as the plan takes them.
#pragma once

#include "../../../backend.hpp"
#include "../../base/config.hpp"
#include "../../limbs/table.hpp"
#include "../description.hpp"
#include "kernel.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_AVR

template <>
struct Kernels<Backend::avr> {
  template <Job>
  using Leaf = AvrKernel;

  using Tables = PlainTables;
};

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
