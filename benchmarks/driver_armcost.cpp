// Marks one run of each contender as a region for armcost, named after the contender and, behind a tab, its operations
// a run. The argument `mpkara` or `peers` keeps to one side. `--describe` prints the peers' versions and the skipped
// tunings instead, a line each.
#include <iostream>
#include <string>
#include <string_view>

#include "armcost.h"
#include "contest.hpp"

int main(int argc, char** argv) {
  using namespace mpkara::bench;
  const std::string_view side = argc > 1 ? argv[1] : "";
  if (side == "--describe") {
    std::cout << describe_peers() << '\n' << describe_skipped() << '\n';
    return 0;
  }
  for (const Contest& contest : all_contests()) {
    for (const Contender& contender : contest.contenders()) {
      if (side == (contender.name.starts_with("mpkara") ? "peers" : "mpkara")) continue;
      const auto workload = contest.start(contender);
      const std::string name = contest.name_of(contender) + '\t' + std::to_string(workload->operations_a_run());
      ARMCOST(name.c_str(), workload->run());
      contest.check(contender, *workload);
    }
  }
}
