// Times each contest in alternating rounds, so that a change in the machine's speed hits every contender alike.
// Prints a line for each contender: its name, its operations a run, and nanoseconds a run in each round.
// The argument is the number of keys to generate. `--describe` prints the peers' versions and the skipped tunings
// instead, a line each.
#include <chrono>
#include <iostream>
#include <string>

#include "contest.hpp"

namespace mpkara::bench {
namespace {

constexpr int usual_rounds = 31;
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

// Generation gives another result each time, so a round is one key, and every key is checked.
void time_contest(const Contest& contest, int keys) {
  const bool generates = contest.operation() == Operation::generate;
  const int rounds = generates ? keys : usual_rounds;
  std::vector<Runner> runners;
  for (const Contender& contender : contest.contenders()) {
    Runner& runner = runners.emplace_back(Runner{&contender, contest.start(contender)});
    if (!generates) runner.runs_a_round = runs_that_fill_a_round(*runner.workload);
  }
  for (int round = 0; round < rounds; ++round) {
    for (Runner& runner : runners) {
      runner.times.push_back(nanoseconds_a_run(*runner.workload, runner.runs_a_round));
      if (generates || round == rounds - 1) contest.check(*runner.contender, *runner.workload);
    }
  }
  for (const Runner& runner : runners) {
    std::cout << contest.name_of(*runner.contender) << '\t' << runner.workload->operations_a_run();
    for (const double time : runner.times) std::cout << '\t' << time;
    std::cout << '\n';
  }
}

}  // namespace
}  // namespace mpkara::bench

int main(int argc, char** argv) {
  using namespace mpkara::bench;
  const std::string argument = argc > 1 ? argv[1] : "200";
  if (argument == "--describe") {
    std::cout << describe_peers() << '\n' << describe_skipped() << '\n';
    return 0;
  }
  for (const Contest& contest : all_contests()) time_contest(contest, std::stoi(argument));
}
