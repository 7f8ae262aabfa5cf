// One flipped bit must give an error or the right result. A wrong signature could reveal a prime.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mpkara/rsa_legacy.hpp>
#include <new>
#include <random>
#include <span>
#include <vector>

#include "support/catch.hpp"
#include "support/random_sources.hpp"
#include "support/test_key.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using Key = RsaKey<1024>;
using Data = detail::PrivateKeyData<1024>;
using Memory = std::span<std::uint8_t>;

constexpr Pkcs1v15<Sha256> scheme;
constexpr std::array<Sha256::Digest, 4> digests{{{1}, {2}, {3}, {4}}};

template <class T>
Memory memory_of(T& object) {
  return {reinterpret_cast<std::uint8_t*>(&object), sizeof object};
}

void flip(Memory memory, std::size_t bit) { memory[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8)); }

// No bytes stand for an error.
template <class T>
Bytes released(const Result<T>& result) {
  return result ? Bytes(result->begin(), result->end()) : Bytes();
}

// Each gives what the operation released.
using Operations = std::vector<std::function<Bytes()>>;

template <class AnyKey>
Operations operations_of(const AnyKey& key, const Key& sound) {
  const auto ciphertext = sound.public_key().encrypt(Oaep<Sha256>{}, digests[0], seeded(1)).value();
  return {[&] { return released(key.sign_digest(scheme, digests[0])); },
          [&] { return released(key.blinded(seeded(2)).sign_digest(scheme, digests[0])); },
          [&, ciphertext] { return released(key.decrypt(Oaep<Sha256>{}, ciphertext)); },
          [&] {
            std::array<Key::Signature, digests.size()> signatures{};
            const bool failed = !key.sign_digests(scheme, digests, signatures);
            const Memory bytes = memory_of(signatures);
            return failed && signatures == decltype(signatures){} ? Bytes() : Bytes(bytes.begin(), bytes.end());
          }};
}

struct Field {
  const char* name;
  Memory memory;
};

// The bindings stop compiling when a member is added, so none is forgotten.
std::vector<Field> fields_of(Data& data) {
  auto& [public_part, d, primes, exponents, coefficients, offsets, prime_count, uses_crt, prime_r_squared,
         prime_inverse] = data;
  auto& [n, r_squared, inverse, e, algorithm, other_r_bits] = public_part;
  auto& [pss_only, has_parameters, min_salt_length, hash, mgf1_hash] = algorithm;
  const auto half = [](detail::Limb* limbs, std::size_t i) {
    return Memory(reinterpret_cast<std::uint8_t*>(limbs + (i * Data::half)), Data::half_bytes);
  };
  return {{"n", memory_of(n)},
          {"R^2 modulo n", memory_of(r_squared[0])},
          {"R^2 modulo n in the other radix", memory_of(r_squared[detail::kept_radices - 1])},
          {"the inverse of n", memory_of(inverse)},
          {"e", memory_of(e)},
          {"pss_only", memory_of(pss_only)},
          {"has_parameters", memory_of(has_parameters)},
          {"min_salt_length", memory_of(min_salt_length)},
          {"hash", memory_of(hash)},
          {"mgf1_hash", memory_of(mgf1_hash)},
          {"other_r_bits", memory_of(other_r_bits)},
          {"d", memory_of(d)},
          {"p", half(primes, 0)},
          {"q", half(primes, 1)},
          {"dP", half(exponents, 0)},
          {"dQ", half(exponents, 1)},
          {"qInv", half(coefficients, 0)},
          {"offsets", memory_of(offsets)},
          {"prime_count", memory_of(prime_count)},
          {"uses_crt", memory_of(uses_crt)},
          {"R^2 modulo p", memory_of(prime_r_squared[0])},
          {"R^2 modulo q", memory_of(prime_r_squared[1])},
          {"the primes' inverses", memory_of(prime_inverse)}};
}

// A sanitizer stops at a bool that is neither 0 nor 1, where the hardware would take it for one of the two.
bool can_flip(Data& data, Memory memory, std::size_t bit) {
  const void* const byte = &memory[bit / 8];
  const detail::KeyAlgorithm& algorithm = data.public_part.algorithm;
  return MPKARA_INSTRUMENTED == 0 || bit % 8 == 0 || (byte != &algorithm.pss_only && byte != &algorithm.has_parameters);
}

// With the CRT, and without.
std::vector<Bytes> key_files() { return {TestKey({512, 512}).private_der(), TestKey({576, 448}).private_der()}; }

class Flipper {
 public:
  explicit Flipper(const Bytes& der) : key_(Key::from_der(der).value()), operations_(operations_of(key_, key_)) {
    // On 0 and 1, a damaged modulus or exponent is most likely to agree with a wrong result.
    for (const std::uint64_t x : {0U, 1U}) {
      operations_.emplace_back([this, x] {
        const auto power = key_.raw_private(x);
        return power ? bytes_of(big(*power), 128) : Bytes();
      });
    }
    for (const auto& operation : operations_) {
      right_.push_back(operation());
      REQUIRE(!right_.back().empty());
    }
  }

  Data& data() { return detail::Access::data(key_); }
  [[nodiscard]] std::size_t operation_count() const { return operations_.size(); }

  // Returns whether the operation failed.
  bool run_with_flip(std::size_t operation, Memory memory, std::size_t bit) {
    if (!can_flip(data(), memory, bit)) return false;
    flip(memory, bit);
    const Bytes result = operations_[operation]();
    flip(memory, bit);
    CAPTURE(operation, bit);
    CHECK((result.empty() || result == right_[operation]));
    return result.empty();
  }

 private:
  Key key_;
  Operations operations_;
  std::vector<Bytes> right_;
};

TEST_CASE("a bit flipped in any field of a key gives an error or the right result") {
  for (const Bytes& der : key_files()) {
    Flipper flipper(der);
    std::mt19937 engine(1);
    std::size_t errors = 0;
    for (const auto& [name, memory] : fields_of(flipper.data())) {
      INFO(name);
      const std::size_t bits = 8 * memory.size();
      // Operations take turns at the highest bit, and at bit 16, which makes e 1.
      for (std::size_t operation = 0; operation < flipper.operation_count(); ++operation) {
        const std::size_t edge = operation % 2 == 0 ? bits - 1 : 16 % bits;
        const std::size_t bit = flipper.data().uses_crt == 0 && operation > 1 ? edge : engine() % bits;
        if (flipper.run_with_flip(operation, memory, bit)) ++errors;
        if (flipper.data().uses_crt != 0 && operation < 4) flipper.run_with_flip(operation, memory, edge);
      }
      flipper.run_with_flip(0, memory, 0);
    }
    CHECK(errors >= 8);  // the flips do reach the operations
  }
}

TEST_CASE("every bit of a key, flipped, gives an error or the right result", "[.][every-bit]") {
  for (const Bytes& der : key_files()) {
    Flipper flipper(der);
    for (std::size_t bit = 0; bit < 8 * sizeof(Data); ++bit) {
      for (std::size_t operation = 0; operation < flipper.operation_count(); ++operation) {
        flipper.run_with_flip(operation, memory_of(flipper.data()), bit);
      }
    }
  }
}

TEST_CASE("a bit flipped in a count or an offset keeps saving inside the key") {
  Key key = Key::from_der(TestKey({512, 512}).private_der()).value();
  Data& data = detail::Access::data(key);
  const auto flip_each_bit = [&](Memory memory, const std::function<void()>& check) {
    for (std::size_t bit = 0; bit < 8 * memory.size(); ++bit) {
      CAPTURE(bit);
      flip(memory, bit);
      check();
      flip(memory, bit);
    }
  };
  flip_each_bit(memory_of(data.prime_count), [&] { CHECK(key.to_der().empty() == (data.prime_count != 0)); });
  for (std::size_t i = 0; i < 3; ++i) {
    flip_each_bit(memory_of(data.offsets[i]), [&] {
      const auto der = key.to_der();
      if (data.offsets[i] > Data::packed) CHECK(der.empty());
    });
  }

  detail::KeyAlgorithm& algorithm = data.public_part.algorithm;
  algorithm.pss_only = algorithm.has_parameters = true;
  algorithm.hash.size = algorithm.mgf1_hash.size = detail::ObjectId::capacity;
  const std::size_t longest = key.to_der().size();
  flip_each_bit(memory_of(algorithm.mgf1_hash.size), [&] {
    const std::size_t size = key.to_der().size();
    CHECK((size != 0 && size <= longest));
  });
}

// Runs before each product of a HookedKey.
std::function<void(std::size_t)> on_step;
std::size_t steps = 0;
void take_step() {
  if (on_step) on_step(steps);
  ++steps;
}

// Tuned for size, which compiles fastest, and keeps both CRT halves in the result's memory between their turns.
using HookedKey =
    RsaKey<1024, Tuning{.backend = Backend::portable, .prefer = Prefer::size, .hook = calling<take_step>}>;

// Runs the operation with inject(step, chosen) before each step, for `trials` chosen steps that are spread over it and
// for its last one. Returns how many runs failed.
std::size_t errors_under(const std::function<Bytes()>& operation, std::size_t trials,
                         const std::function<void(std::size_t, std::size_t)>& inject,
                         const std::function<void()>& repair) {
  steps = 0;
  const Bytes right = operation();
  REQUIRE(!right.empty());
  const std::size_t last = steps - 1;
  std::size_t errors = 0;
  for (std::size_t trial = 0; trial <= trials; ++trial) {
    const std::size_t chosen = last * trial / trials;
    steps = 0;
    on_step = [&](std::size_t step) { inject(step, chosen); };
    const Bytes result = operation();
    on_step = nullptr;
    repair();
    CAPTURE(chosen, last);
    CHECK((result.empty() || result == right));
    if (result.empty()) ++errors;
  }
  return errors;
}

TEST_CASE("a bit that is flipped for one product of a CRT half gives an error or the right result") {
  const Bytes der = TestKey({512, 512}).private_der();
  HookedKey key = HookedKey::from_der(der).value();
  Data& data = detail::Access::data(key);
  const Data sound = data;
  // The key is whole again afterwards, so only the half is wrong.
  const auto glitch = [&](std::size_t step, std::size_t chosen) {
    if (step != chosen && step != chosen + 1) return;
    for (std::size_t i = 0; i < 2; ++i) flip(memory_of(data.primes[(i * Data::half) + 1]), chosen % 32);
  };
  for (const auto& operation : operations_of(key, Key::from_der(der).value())) {
    CHECK(errors_under(operation, 5, glitch, [&] { data = sound; }) >= 3);
  }
}

TEST_CASE("a bit flipped in a CRT half, or in the result while it is checked, gives an error or the right result") {
  const HookedKey key = HookedKey::from_der(TestKey({512, 512}).private_der()).value();
  const auto x = uint<1024>(Operands(1).random(1000));
  using Power = Result<Uint<1024>>;
  alignas(Power) std::array<std::uint8_t, sizeof(Power)> memory{};
  const auto flip_result = [&](std::size_t step, std::size_t chosen) {
    if (step == chosen) flip(memory, chosen * 331 % 1024);
  };
  for (const bool blinded : {false, true}) {
    const auto operation = [&] {
      const Power& power =
          *new (memory.data()) Power(blinded ? key.blinded(seeded(1)).raw_private(x) : key.raw_private(x));
      return power ? bytes_of(big(*power), 128) : Bytes();
    };
    CHECK(errors_under(operation, 12, flip_result, [] {}) >= 3);
  }
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
