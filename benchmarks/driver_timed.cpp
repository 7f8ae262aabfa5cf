// Times each contest in alternating rounds, so that a change in the machine's speed hits every contender alike.
// Prints the peers' versions, and then a line for each contender: its name, and nanoseconds a run in each round.
#include <chrono>
#include <iostream>

#include "contest.hpp"

namespace mpkara::bench {
namespace {

constexpr int rounds = 31;
constexpr double nanoseconds_a_round = 4e6;

struct Runner {
  const Contender* contender;
  std::unique_ptr<Workload> workload;
  long runs_a_round = 1;
  std::vector<double> times{};
};

double nanoseconds_a_run(Workload& workload, long runs) {
  const auto start = std::chrono::steady_clock::now();
  for (long run = 0; run < runs; ++run) workload.run();
  const std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;
  return elapsed.count() / static_cast<double>(runs);
}

long runs_that_fill_a_round(Workload& workload) {
  long runs = 1;
  while (nanoseconds_a_run(workload, runs) * static_cast<double>(runs) < nanoseconds_a_round) runs += runs / 2 + 1;
  return runs;
}

void time_contest(const Contest& contest) {
  std::vector<Runner> runners;
  for (const Contender& contender : contest.contenders()) {
    Runner& runner = runners.emplace_back(Runner{&contender, contest.start(contender)});
    runner.runs_a_round = runs_that_fill_a_round(*runner.workload);
  }
  for (int round = 0; round < rounds; ++round) {
    for (Runner& runner : runners) runner.times.push_back(nanoseconds_a_run(*runner.workload, runner.runs_a_round));
  }
  for (const Runner& runner : runners) {
    contest.check(*runner.contender, *runner.workload);
    std::cout << contest.name_of(*runner.contender);
    for (const double time : runner.times) std::cout << '\t' << time;
    std::cout << '\n';
  }
}

}  // namespace
}  // namespace mpkara::bench

int main() {
  using namespace mpkara::bench;
  std::cout << describe_peers() << '\n';
  for (const Contest& contest : all_contests()) time_contest(contest);
}
