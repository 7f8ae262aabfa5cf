// Shows what an operation leaves on the stack.
#pragma once

#include <pthread.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mpkara/detail/base/config.hpp>

#include "support/big.hpp"
#include "support/catch.hpp"

namespace mpkara::test {

inline constexpr std::uint8_t paint = 0xA5;

// Runs the action on a painted stack, and returns the part that it used. It runs twice, and must do the same each time.
inline Bytes stack_after(std::function<void()> action) {
#if MPKARA_INSTRUMENTED || !defined(__OPTIMIZE__)
  MPKARA_SKIP("stack use is promised for optimised builds without sanitizers");
#endif
  action();            // binds library calls, which would otherwise save registers on the measured stack
  static Bytes stack;  // always the same, so that addresses in it are too
  stack.assign(std::size_t{512} << 10U, paint);
  pthread_attr_t attributes;
  pthread_t thread{};
  REQUIRE(pthread_attr_init(&attributes) == 0);
  REQUIRE(pthread_attr_setstack(&attributes, stack.data(), stack.size()) == 0);
  struct Job {
    std::function<void()>& action;
    std::uint8_t* frame;
  } job{action, nullptr};
  const auto start = [](void* argument) -> void* {
    static_cast<Job*>(argument)->frame = static_cast<std::uint8_t*>(__builtin_frame_address(0));
    static_cast<Job*>(argument)->action();
    return nullptr;
  };
  REQUIRE(pthread_create(&thread, &attributes, start, &job) == 0);
  REQUIRE(pthread_join(thread, nullptr) == 0);
  pthread_attr_destroy(&attributes);
  return {std::find_if(stack.data(), job.frame, [](std::uint8_t byte) { return byte != paint; }), job.frame};
}

}  // namespace mpkara::test
