// Every contest under Google Benchmark.
#include <benchmark/benchmark.h>

#include "contest.hpp"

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
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
