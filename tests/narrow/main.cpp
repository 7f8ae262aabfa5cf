// Serves scripts/narrow: reads the index of an operation, runs it on the inputs that follow, and writes its result.
// program.hpp includes the operations, and lists them in OPERATIONS.
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

#include "program.hpp"

namespace narrow {
namespace {

template <class Operation>
struct Slot {
  using Outcome = std::invoke_result_t<const Operation&>;

  alignas(Operation) unsigned char operation[sizeof(Operation)];
  alignas(Outcome) unsigned char outcome[sizeof(Outcome)];
};

// The operations share one piece of memory, outside the stack, where their secrets would be taken for leftovers.
template <class... Operations>
class Server {
 public:
  static void serve(std::uint8_t index) { ((index-- == 0 ? serve<Operations>() : void()), ...); }

 private:
  static constexpr std::size_t size = [] {
    std::size_t largest = 0;
    ((largest = sizeof(Slot<Operations>) > largest ? sizeof(Slot<Operations>) : largest), ...);
    return largest;
  }();

  alignas(std::uint64_t) static inline unsigned char memory[size];  // NOLINT(*-avoid-non-const-global-variables)

  template <class Operation>
  [[gnu::noinline]] static void run() {
    auto* const slot = reinterpret_cast<Slot<Operation>*>(memory);
    new (slot->outcome) auto((*reinterpret_cast<const Operation*>(slot->operation))());
  }

  template <class Operation>
  [[gnu::noinline]] static void read() {
    new (reinterpret_cast<Slot<Operation>*>(memory)->operation) Operation;
  }

  template <class Operation>
  [[gnu::noinline]] static void report() {
    const auto* const slot = reinterpret_cast<const Slot<Operation>*>(memory);
    const auto& operation = *reinterpret_cast<const Operation*>(slot->operation);
    const auto& outcome = *reinterpret_cast<const typename Slot<Operation>::Outcome*>(slot->outcome);
    if constexpr (requires { operation.shown(outcome); }) {
      write(operation.shown(outcome));
    } else {
      write(outcome);
    }
  }

  template <class Operation>
  static void serve() {
    read<Operation>();
    board::measure(run<Operation>);
    report<Operation>();
    board::end_line();
  }
};

using ThisServer = Server<OPERATIONS>;

}  // namespace
}  // namespace narrow

int main() {
  for (;;) narrow::ThisServer::serve(board::read_byte());
}
