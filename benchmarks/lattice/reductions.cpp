// Checks both reductions on every input that they take, where there are at most 2^32 of them.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <mpkara/ring_lwe.hpp>

#include "../../tests/support/sams2.hpp"

namespace {

using namespace mpkara::detail;

// Takes the numbers below `end`, a vector at a time. Each result must be below `bound`, and be `factor` times its
// number modulo Q.
template <class Field, class Input>
bool holds_up_to(std::uint64_t end, std::uint32_t factor, std::uint32_t bound, const auto& operation) {
  using Lanes = typename Field::Lanes;
  constexpr std::size_t block = 256;
  Input inputs[block];
  typename Field::Word results[block];
  std::uint32_t steps[block];
  for (std::uint32_t i = 0; i < block; ++i) steps[i] = static_cast<std::uint32_t>(std::uint64_t{i} * factor % Field::q);
  std::uint32_t wrong = 0;
  for (std::uint64_t first = 0; first < end; first += block) {
    const std::uint64_t start = first + block < end ? first : end - block;
    for (std::size_t i = 0; i < block; ++i) inputs[i] = static_cast<Input>(start + i);
    for (std::size_t i = 0; i < block; i += Lanes::size) Lanes::store(results + i, operation(inputs + i));
    const auto base = static_cast<std::uint32_t>(start * factor % Field::q);
    for (std::size_t i = 0; i < block; ++i) {
      const std::uint32_t difference = results[i] + (2 * Field::q) - base - steps[i];
      wrong |= (difference % Field::q) | (results[i] < bound ? 0U : 1U);
    }
  }
  return wrong == 0;
}

template <class Field>
bool enters_every_word() {
  return holds_up_to<Field, std::uint32_t>(std::uint64_t{1} << 32U, Field::one, (Field::one == 1 ? 2 : 4) * Field::q,
                                           [](const std::uint32_t* p) { return Field::enter(p); });
}

template <class Field>
bool multiplies_every_pair() {
  using Lanes = typename Field::Lanes;
  using Word = typename Field::Word;
  constexpr std::uint32_t q = Field::q;
  bool right = true;
  for (std::uint32_t b = 0; b < 2 * q; ++b) {
    const std::uint32_t factor = b * small_power(Field::one, q - 2, q) % q;
    const auto y = Lanes::splat(static_cast<Word>(b));
    right &= holds_up_to<Field, Word>(2 * q, factor, 2 * q,
                                      [&](const Word* p) { return Field::multiply(Lanes::load(p), y); });
    if (b >= q) continue;
    right &= holds_up_to<Field, Word>(
        4 * q, factor, 2 * q, [&](const Word* p) { return Field::twiddle(Lanes::load(p), y) + Lanes::splat(q); });
  }
  return right;
}

bool report(const char* name, std::uint32_t q, bool right) {
  std::printf("%s  %s modulo %u\n", right ? "passed" : "FAILED", name, q);
  return right;
}

template <std::uint32_t Q>
bool check_small() {
  using Scalar = TinyMontgomery<Q, ScalarLane<std::uint16_t>>;
  using Vector = TinyMontgomery<Q, VectorLanes<std::uint16_t>>;
  using Shifts = Sams2<Q, VectorLanes<std::uint32_t>>;
  return report("Tiny Montgomery on one lane, every pair and word", Q,
                multiplies_every_pair<Scalar>() && enters_every_word<Scalar>()) &&
         report("Tiny Montgomery on vectors, every pair and word", Q,
                multiplies_every_pair<Vector>() && enters_every_word<Vector>()) &&
         report("SAMS2 on vectors, every pair and word", Q,
                multiplies_every_pair<Shifts>() && enters_every_word<Shifts>());
}

// Their products have 48 bits.
template <std::uint32_t Q>
bool check_large() {
  return report("Montgomery on one lane, every word", Q,
                enters_every_word<TinyMontgomery<Q, ScalarLane<std::uint32_t>>>()) &&
         report("Montgomery on vectors, every word", Q,
                enters_every_word<TinyMontgomery<Q, VectorLanes<std::uint32_t>>>()) &&
         report("SAMS2 on one lane, every word", Q, enters_every_word<Sams2<Q, ScalarLane<std::uint32_t>>>());
}

}  // namespace

int main() {
  return check_small<7681>() && check_small<12289>() && check_large<8383489>() && check_large<8380417>() ? 0 : 1;
}
