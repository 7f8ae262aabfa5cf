// Runs code in a child process with little CPU time, memory and stack.
#pragma once

#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>
#include <functional>
#include <stdexcept>

namespace mpkara::test::limits {

// CPU time does not grow while other programs keep the machine busy.
inline constexpr rlim_t cpu_seconds = 2;
inline constexpr rlim_t memory_bytes = rlim_t{32} << 20U;
inline constexpr std::size_t stack_bytes = std::size_t{32} << 10U;

struct Outcome {
  int signal;  // the one that ended the child, or 0
  bool passed;
  double seconds;
};

[[noreturn]] inline void become_capped(std::function<bool()>& check) {
  const rlimit cpu{cpu_seconds, cpu_seconds + 1}, memory{memory_bytes, memory_bytes}, no_core{0, 0};
  const auto start = [](void* function) -> void* {
    std::_Exit((*static_cast<std::function<bool()>*>(function))() ? EXIT_SUCCESS : EXIT_FAILURE);
  };
  pthread_attr_t attributes;
  pthread_t thread{};
  if (setrlimit(RLIMIT_CPU, &cpu) == 0 && setrlimit(RLIMIT_AS, &memory) == 0 && setrlimit(RLIMIT_CORE, &no_core) == 0 &&
      pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
      pthread_create(&thread, &attributes, start, &check) == 0) {
    pthread_join(thread, nullptr);
  }
  std::abort();
}

inline Outcome run_capped(std::function<bool()> check) {
  const pid_t child = fork();
  if (child == 0) become_capped(check);
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) != child) throw std::runtime_error("Cannot run a child process");
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + (1e-6 * static_cast<double>(time.tv_usec));
  };
  return {WIFSIGNALED(status) ? WTERMSIG(status) : 0, status == 0, seconds(usage.ru_utime) + seconds(usage.ru_stime)};
}

}  // namespace mpkara::test::limits
