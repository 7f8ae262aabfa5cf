// Arithmetic on the tunings of tunings.hpp: the basic ones or, if SHARES is defined, every SHARES-th from SHARE on.
#include "tracking.hpp"
// The line above must come first.

#include <cstddef>
#include <cstdio>
#include <iterator>
#include <utility>

#include "operations.hpp"
#include "tunings.hpp"

namespace mpkara::test {
namespace {

#ifdef SHARES
constexpr bool is_chosen(std::size_t line) { return line % SHARES == SHARE; }
#else
constexpr bool is_chosen(std::size_t line) { return line < basic_tunings; }
#endif

template <std::size_t Line>
void run_line() {
  constexpr Tracked line = tracked_tunings[Line];
  if constexpr (is_chosen(Line) && detail::is_built(line.tuning.backend)) {
    if (!available(line.tuning.backend)) {
      std::printf("this CPU lacks: %s\n", line.name);
      return;
    }
    run_arithmetic<line.bits, line.tuning>();
    if constexpr (line.rsa) run_rsa<line.bits, line.tuning>();
    std::printf("ran: %s\n", line.name);
  }
}

template <std::size_t... Lines>
void run_lines(std::index_sequence<Lines...> /*lines*/) {
  (run_line<Lines>(), ...);
}

}  // namespace
}  // namespace mpkara::test

int main(int argc, char** argv) {
  using namespace mpkara;
  using namespace mpkara::test;
  announce_adx();
  if (is_control(argc, argv)) {
    leak(secret_square<128, Tuning{.backend = Backend::portable}>());
    return 0;
  }
  run_lines(std::make_index_sequence<std::size(tracked_tunings)>{});
}
