// Runs each case once on a Cortex-M, and reports its checksum and its ticks.
#include <cstdint>

#include "case_list.hpp"
#include "probe.h"

int main() {
  using namespace mpkara::methods;
  set_up();
  for (const Case run : cases) {
    start_clock();
    const std::uint32_t before = clock_ticks();
    run(1);
    report_number("ticks", clock_ticks() - before);
    report_number("checksums", take_checksum());
  }
}
