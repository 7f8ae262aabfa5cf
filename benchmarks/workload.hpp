// What every driver measures: one operation at one width, done by one contender.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace mpkara::bench {

using Bytes = std::vector<std::uint8_t>;

// The first six are the rows of the paper's Table 2. Signatures are PKCS #1 v1.5 on a SHA-256 digest.
enum class Operation : std::uint8_t {
  mul,
  sqr,
  mont_mul,
  mont_sqr,
  raw_public,
  raw_private,
  pow,
  sign,
  verify,
  sign_batch,
  verify_batch,
  sign_blinded,
  sign_base_blinded,
  sign_batch_base_blinded,
  sign_threads,
  load_public,
  generate,
  sha256,
  p521,
  k571,
};

constexpr bool is_arithmetic(Operation operation) {
  return operation <= Operation::mont_sqr || operation == Operation::pow;
}

constexpr bool needs_key(Operation operation) { return !is_arithmetic(operation) && operation < Operation::generate; }

// The peers always blind the base, so they have no operations of their own for that.
constexpr Operation without_blinding(Operation operation) {
  if (operation == Operation::sign_blinded || operation == Operation::sign_base_blinded) return Operation::sign;
  return operation == Operation::sign_batch_base_blinded ? Operation::sign_batch : operation;
}

constexpr bool is_curve(Operation operation) { return operation == Operation::p521 || operation == Operation::k571; }

inline constexpr std::size_t batch_size = 16;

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
  std::string public_pem;

  // Only for batches: batch_size different digests, and their signatures.
  std::vector<Bytes> digests;
  std::vector<Bytes> signatures;

  Bytes message;  // Only for `sha256`: 1 MiB.

  // Only for curves, whose operation is one shared secret.
  Bytes scalar;
  Bytes peer_point;
};

// A constructor does all the set-up, so that run() is the operation alone.
class Workload {
 public:
  Workload() = default;
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  virtual void run() = 0;

  // How many operations one run() does. Costs are reported for each.
  [[nodiscard]] virtual std::size_t operations_a_run() const { return 1; }

  // What the last run() gave: a number at full length, a key as DER, a digest, or for a verification one byte that is 1
  // on success. A batch gives its results one after another.
  [[nodiscard]] virtual Bytes result() const = 0;
};

// The name is "library:variant". "library:variant:remark" is a yardstick for that one contender, and may do another
// operation than the rest of its contest.
struct Contender {
  Operation operation;
  std::string name;
  std::unique_ptr<Workload> (*prepare)(const Inputs&);
};

template <class ConcreteWorkload>
std::unique_ptr<Workload> prepare(const Inputs& inputs) {
  return std::make_unique<ConcreteWorkload>(inputs);
}

inline Bytes joined(const std::vector<Bytes>& parts) {
  Bytes whole;
  for (const Bytes& part : parts) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

// Ends the program with a message.
[[noreturn]] void fail(const std::string& message);

}  // namespace mpkara::bench
