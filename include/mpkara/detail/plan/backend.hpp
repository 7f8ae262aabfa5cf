// Which back end takes a job: the first of the plan's three steps. kernel.hpp then picks the kernel and the ring, and
// power.hpp the exponentiation. All three run at compile time, once for each kind of CPU that the program may meet.
#pragma once

#include <cstddef>

#include "../../backend.hpp"
#include "../backend/description.hpp"
#include "../backend/list.hpp"
#include "../base/cpu.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

consteval Backend backend_for(Backend named, const Job& job, CpuFeatures cpu) {
  // A named back end is the one that runs. If it is not built, check_tuning has complained.
  if (pinned(named) != Backend::automatic) return is_built(pinned(named)) ? pinned(named) : Backend::portable;

  // A back end must have the named squaring, and the named reduction if the job has one.
  const Methods wanted = job.named & (method::squarings | (job.task == Task::product ? 0 : method::reductions));
  for (const Description& each : backends) {
    const bool runs = each.is_built && includes(cpu, each.needs | each.picked_with);
    if (runs && includes(each.offers, wanted) && each.suits(job)) return each.name;
  }
  return Backend::portable;
}

// The kinds of CPU that backend_for can tell apart, from the most capable down. The last is feature::none.
constexpr CpuFeatures cpu_kind(std::size_t index) {
  for (const Description& each : backends) {
    const CpuFeatures kind = each.needs | each.picked_with;
    if (each.is_built && kind != feature::none && index-- == 0) return kind;
  }
  return feature::none;
}

// One more kind, for constant evaluation, which always gets the plainest kernel.
inline constexpr CpuFeatures at_compile_time = 1U << 15U;

}  // namespace mpkara::detail::inline MPKARA_ABI
