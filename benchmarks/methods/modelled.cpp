// Runs each case once, as a region for armcost that is named by its checksum.
#include <cstdio>

#include "armcost.h"
#include "case_list.hpp"

int main() {
  using namespace mpkara::methods;
  set_up();
  for (const Case run : cases) {
    armcost_begin();
    run(1);
    armcost_end();
    std::printf("armcost: %u\n", take_checksum());
  }
}
