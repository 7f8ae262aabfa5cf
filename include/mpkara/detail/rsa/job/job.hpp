// What SignJob, DecryptJob and VerifyJob have in common: their state, and how it ends.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../../../result.hpp"
#include "../../../tuning.hpp"
#include "../../base/config.hpp"
#include "../../base/on_throw.hpp"
#include "../../base/wipe.hpp"
#include "../../plan/job.hpp"

namespace mpkara::detail {

template <Tuning T>
consteval bool check_job_tuning() {
  static_assert(!includes(named_methods(T), method::shared_operands), "A job exponentiates only by a window.");
  return true;
}

// State is all zeros while no operation is under way. A failure ends the operation, and leaves only its cause.
template <class State>
class JobCore {
 public:
  MPKARA_API constexpr JobCore() = default;
  JobCore(const JobCore&) = delete;  // a paused power points into the state
  JobCore& operator=(const JobCore&) = delete;
  MPKARA_API ~JobCore() { wipe(state_); }

  MPKARA_API void end(Error cause) {
    if (error_ == Error::none) wipe(state_);
    error_ = cause;
  }

  MPKARA_API Error begin(const auto& work) {
    end(Error::none);
    return advance(work);
  }

  // Calls work(state), unless the operation has ended.
  MPKARA_API Error advance(const auto& work) {
    if (error_ != Error::none) return error_;
    OnThrow guard([&] { end(Error::cancelled); });
    const Error error = work(state_);
    guard.dismiss();
    if (error != Error::none) end(error);
    return error;
  }

  // Likewise, and then the operation is over.
  MPKARA_API Error conclude(const auto& work) {
    const Error error = advance(work);
    end(Error::cancelled);
    return error;
  }

  MPKARA_API [[nodiscard]] bool has_work() const { return error_ == Error::none && !state_.is_complete; }

 private:
  State state_{};
  Error error_ = Error::cancelled;
};

}  // namespace mpkara::detail
