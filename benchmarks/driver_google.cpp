// Every contest under Google Benchmark.
#include <benchmark/benchmark.h>

#include "contest.hpp"

int main(int argc, char** argv) {
  using namespace mpkara::bench;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::AddCustomContext("peers", describe_peers());

  const std::vector<Contest> contests = all_contests();
  for (const Contest& contest : contests) {
    for (const Contender& contender : contest.contenders()) {
      benchmark::RegisterBenchmark(contest.name_of(contender).c_str(), [&contest, &contender](benchmark::State& state) {
        const auto workload = contest.start(contender);
        for ([[maybe_unused]] const auto iteration : state) workload->run();
        contest.check(contender, *workload);
      });
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
