// Prints each case's checksum and its nanoseconds of CPU time: the least of many short, alternating rounds.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <ctime>
#include <iterator>
#include <vector>

#include "case_list.hpp"

namespace {

using namespace mpkara::methods;

double nanoseconds(Case run, std::size_t count) {
  timespec before{};
  timespec after{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &before);
  run(count);
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &after);
  return (1e9 * static_cast<double>(after.tv_sec - before.tv_sec)) +
         static_cast<double>(after.tv_nsec - before.tv_nsec);
}

}  // namespace

int main() {
  constexpr double round_nanoseconds = 3e5;
  constexpr double case_nanoseconds = 3e7;
  constexpr int most_rounds = 100;
  constexpr int least_rounds = 7;
  struct Figures {
    std::size_t count = 1;
    double least = 1e18;
    double spent = 0;
  };

  set_up();
  std::vector<Figures> all(std::size(cases));
  for (std::size_t i = 0; i < all.size(); ++i) {
    while (nanoseconds(cases[i], all[i].count) < round_nanoseconds) all[i].count *= 2;
  }
  for (int round = 0; round < most_rounds; ++round) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (round >= least_rounds && all[i].spent > case_nanoseconds) continue;
      const double taken = nanoseconds(cases[i], all[i].count);
      all[i].spent += taken;
      all[i].least = std::min(all[i].least, taken / static_cast<double>(all[i].count));
    }
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    take_checksum();
    cases[i](1);
    std::printf("%u\t%.1f\n", take_checksum(), all[i].least);
  }
}
