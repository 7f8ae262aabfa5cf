// Marks one run of each contender as a region for armcost.
// The argument `mpkara` or `peers` keeps to one side, and `--versions` prints the peers' versions instead.
#include <iostream>
#include <string_view>

#include "armcost.h"
#include "contest.hpp"

int main(int argc, char** argv) {
  using namespace mpkara::bench;
  const std::string_view side = argc > 1 ? argv[1] : "";
  if (side == "--versions") {
    std::cout << describe_peers() << '\n';
    return 0;
  }
  for (const Contest& contest : all_contests()) {
    for (const Contender& contender : contest.contenders()) {
      if (side == (contender.name.starts_with("mpkara") ? "peers" : "mpkara")) continue;
      const auto workload = contest.start(contender);
      ARMCOST(contest.name_of(contender).c_str(), workload->run());
      contest.check(contender, *workload);
    }
  }
}
