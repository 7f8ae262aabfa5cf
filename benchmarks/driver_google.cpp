// Every contest under Google Benchmark.
#include <benchmark/benchmark.h>

#include <mpkara/detail/base/stack.hpp>

#include "contest.hpp"

namespace {

#if MPKARA_HAS_TIMING_MODE && (MPKARA_DETECTS_X86 || MPKARA_DETECTS_ARM)

// An empty operation on secrets: on a CPU with no timing mode, on one with it, and with that mode already set.
// Any x86 CPU can play each part.
void empty_operation(benchmark::State& state, bool has_mode, bool is_set) {
  using namespace mpkara::detail;
  const CpuFeatures features = detected_cpu_features();
  if (MPKARA_DETECTS_X86 == 0 && !includes(features, feature::timing_mode)) {
    state.SkipWithError("this CPU has no DIT");
    return;
  }
  cpu_feature_cache = has_mode ? features | feature::timing_mode : features & ~feature::timing_mode;
  const auto repeat = [&] {
    for ([[maybe_unused]] const auto iteration : state) with_stack_wiped<64>([] { benchmark::ClobberMemory(); });
  };
  if (is_set) {
    with_stack_wiped(repeat);
  } else {
    repeat();
  }
  cpu_feature_cache = features;
}

void register_timing_modes() {
  benchmark::RegisterBenchmark("timing_mode/off", empty_operation, false, false);
  benchmark::RegisterBenchmark("timing_mode/on", empty_operation, true, false);
  benchmark::RegisterBenchmark("timing_mode/already_on", empty_operation, true, true);
}

#else

void register_timing_modes() {}

#endif

}  // namespace

int main(int argc, char** argv) {
  using namespace mpkara::bench;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::AddCustomContext("peers", describe_peers());
  if (!describe_skipped().empty()) benchmark::AddCustomContext("skipped, as this CPU lacks them", describe_skipped());

  const std::vector<Contest> contests = all_contests();
  for (const Contest& contest : contests) {
    for (const Contender& contender : contest.contenders()) {
      benchmark::RegisterBenchmark(contest.name_of(contender).c_str(), [&contest, &contender](benchmark::State& state) {
        const auto workload = contest.start(contender);
        for ([[maybe_unused]] const auto iteration : state) workload->run();
        contest.check(contender, *workload);
        if (workload->operations_a_run() == 1) return;
        using benchmark::Counter;
        state.counters["each"] = Counter(static_cast<double>(workload->operations_a_run()),
                                         Counter::kIsIterationInvariantRate | Counter::kInvert);
      });
    }
  }
  register_timing_modes();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
