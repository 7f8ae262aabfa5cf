// What every driver measures: one operation at one width, done by one contender.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace mpkara::bench {

using Bytes = std::vector<std::uint8_t>;

// The first six are the rows of the paper's Table 2. `sign` and `verify` are PKCS #1 v1.5 on a SHA-256 digest.
enum class Operation : std::uint8_t { mul, sqr, mont_mul, mont_sqr, raw_public, raw_private, pow, sign, verify };

constexpr bool needs_key(Operation operation) {
  return operation == Operation::raw_public || operation == Operation::raw_private || operation == Operation::sign ||
         operation == Operation::verify;
}

// Numbers are big-endian. Those without a stated length have bits / 8 bytes.
struct Inputs {
  Operation operation;
  std::size_t bits;
  Bytes modulus;  // Odd, with its top bit set.
  Bytes a;        // Below the modulus, as is b. `pow` raises a to the power b.
  Bytes b;

  // Only for operations that need a key, whose modulus is then the one above.
  Bytes key;              // PKCS #8 DER.
  Bytes public_exponent;  // As short as it can be.
  Bytes digest;           // 32 bytes.
  Bytes encoded;          // The padded digest.
  Bytes signature;
};

// A constructor does all the set-up, so that run() is the operation alone.
class Workload {
 public:
  Workload() = default;
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  virtual void run() = 0;

  // What the last run() gave: a number at full length, or for `verify` one byte that is 1 on success.
  [[nodiscard]] virtual Bytes result() const = 0;
};

struct Contender {
  Operation operation;
  std::string name;
  std::unique_ptr<Workload> (*prepare)(const Inputs&);
};

template <class ConcreteWorkload>
std::unique_ptr<Workload> prepare(const Inputs& inputs) {
  return std::make_unique<ConcreteWorkload>(inputs);
}

// Ends the program with a message.
[[noreturn]] void fail(const std::string& message);

}  // namespace mpkara::bench
