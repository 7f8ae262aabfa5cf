// The contract of a Layout in ring/digit_ring.hpp, as claims.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ifma.hpp"
#include "library.hpp"

namespace proof {

// `Slack` is how far a digit may exceed the radix, where carries are lazy.
template <class Layout, std::size_t N, std::size_t Slack>
class DigitClaims {
  using Element = typename Layout::Element;
  static constexpr std::size_t lanes = Layout::lanes;
  static constexpr std::size_t width = Layout::width;
  static constexpr std::size_t element_bits = (N * limb_bits) + Layout::excess_bits;

 public:
  // Let E be 2^excess_bits. The claim gives rR = ab + Qm, where Q is at most 5ER / 8, and at most E(R - b) for a b that
  // is an element. So a below Em gives r below Em. The one larger b is the power of two with which a ring derives R^2,
  // which is at most R / 2. There a is the square of a number below m, so below (5E / 8 + 1 / 4)m, which also does.
  template <Product Form>
  static void multiplies() {
    Limb m[lanes][N], inverse[lanes];
    Integer modulus[lanes], product[lanes], second[lanes];
    PerLane<Modulus, lanes> moduli;
    Element a, b, apart;
    for (std::size_t i = 0; i != lanes; ++i) {
      modulus[i] = any_modulus(m[i], N, inverse[i]);
      moduli.lane[i] = {m[i], nullptr, &inverse[i]};
      Layout::read(a, i, m[i], N);
    }
    Layout layout;
    layout.prepare(a, moduli);

    // An earlier product must leave the constants as they were.
    if constexpr (Form == Product::into_first || Form == Product::into_second) {
      for (std::size_t i = 0; i != lanes; ++i) any_element(a, i);
      layout.template multiply<Form == Product::into_first>(a, a, a);
    }
    for (std::size_t i = 0; i != lanes; ++i) {
      const Integer first = any_element(a, i);
      second[i] =
          Form == Product::square ? first : any_element(b, i, larger(element_bits, (Layout::digits * width) - 1));
      product[i] = first * second[i];
    }
    Element& r = Form == Product::apart ? apart : Form == Product::into_second ? b : a;
    layout.template multiply<Form == Product::square>(r, a, Form == Product::square ? a : b);

    for (std::size_t i = 0; i != lanes; ++i) {
      state_product(r, i, product[i], modulus[i]);
      if (Form == Product::into_first) state_equal(value(b, i), second[i]);
    }
  }

  // Between limbs and digits. A ring converts up to one limb more than its modulus has.
  static void converts() {
    Limb number[N + 1];
    Integer x[lanes];
    Element a;
    for (std::size_t i = 0; i != lanes; ++i) {
      Integer::any(ones(Layout::excess_bits)).store(number[N]);
      x[i] = any_number(number, N) + (Integer::of(number[N]) << (N * limb_bits));
      Layout::read(a, i, number, N + 1);
    }
    for (std::size_t i = 0; i != lanes; ++i) {
      state_equal(value(a, i), x[i]);
      for (std::size_t j = 0; j != Layout::digits; ++j) state_at_most(Integer::of(digit(a, j, i)), ones(width));
      const Integer y = any_element(a, i);
      Layout::write(number, N + 1, a, i);
      state_equal(value_of(number, N + 1), y);
    }
  }

  // Each lane has an index of its own, and each lane takes each index in turn.
  static void selects() {
    constexpr std::size_t entries = 8;
    Element table[entries], r;
    for (Element& entry : table) any_number(entry.words, sizeof entry.words / sizeof entry.words[0]);
    for (std::size_t turn = 0; turn != entries; ++turn) {
      PerLane<Limb, lanes> index;
      for (std::size_t i = 0; i != lanes; ++i) index.lane[i] = (turn + i) % entries;
      Layout::select(r, table, entries, index);
      for (std::size_t i = 0; i != lanes; ++i) state_equal(value(r, i), value(table[index.lane[i]], i));
    }
  }

  static void state_product(Element& r, std::size_t lane, Integer product, Integer modulus) {
    static_assert(Layout::r_bits > element_bits && Layout::r_bits >= Layout::digits * width &&
                  Layout::excess_bits >= 1);
    const Integer eighths = Layout::r_bits - element_bits == 1 ? 4 : 5;
    state_congruent(value(r, lane) << Layout::r_bits, product, modulus,
                    eighths << (Layout::r_bits + Layout::excess_bits - 3));
    for (std::size_t j = 0; j != Layout::digits; ++j)
      state_at_most(Integer::of(digit(r, j, lane)), ones(width) + Slack);
  }

  static auto& digit(Element& a, std::size_t j, std::size_t lane) {
    if constexpr (requires { Layout::word_of(j, lane); }) return a.words[Layout::word_of(j, lane)];
    return a.words[(lanes * j) + lane];
  }

  static Integer value(Element& a, std::size_t lane) {
    Integer sum;
    for (std::size_t j = 0; j != Layout::digits; ++j) sum = sum + (Integer::of(digit(a, j, lane)) << (j * width));
    return sum;
  }

  // No digit is negative, so the number's own bound limits those at the top.
  static Integer any_element(Element& a, std::size_t lane, std::size_t bits = element_bits) {
    for (std::size_t j = 0; j != Layout::digits; ++j) {
      const bool is_whole = (j + 1) * width < bits;
      Integer::any(is_whole ? ones(width) + Slack : ones(bits) >> (j * width)).store(digit(a, j, lane));
    }
    return value(a, lane);
  }
};

#if MPKARA_HAS_X86_64

// One number on AVX2, whose rows give turns to the strips of another. PortableRows is the twin of those rows.
template <Product Form>
void multiplies_beside_avx2() {
  constexpr std::size_t N = 16;
  using Vectors = DigitClaims<RowLayout<Avx2Lanes, PortableRows>, N, 64>;
  using Ring = MixedRing<Avx2Lanes, PortableRows, FullRadixRing<PortableKernel<>, N>>;
  const Limb unused[N] = {};
  Limb m[2][N], inverse[2];
  const Integer modulus[] = {any_modulus(m[0], N, inverse[0]), any_modulus(m[1], N, inverse[1])};
  Ring::Element a, b, apart;
  const Integer first[] = {Vectors::any_element(a.vector, 0), any_number(a.scalar.limbs, N)};
  const Integer second[] = {Vectors::any_element(b.vector, 0), any_number(b.scalar.limbs, N)};
  Ring ring({{Modulus{m[0], unused, &inverse[0]}, Modulus{m[1], unused, &inverse[1]}}});
  split_on(Masks::all);
  Ring::Element& r = Form == Product::apart ? apart : Form == Product::into_second ? b : a;
  Form == Product::square ? ring.square(r, a) : ring.multiply(r, a, b);
  const Integer* const other = Form == Product::square ? first : second;
  Vectors::state_product(r.vector, 0, first[0] * other[0], modulus[0]);
  const Integer radix = Integer(1) << (N * limb_bits);
  state_congruent(value_of(r.scalar.limbs, N) * radix, first[1] * other[1], modulus[1], radix);
}

inline void selects_beside_avx2() {
  using Ring = MixedRing<Avx2Lanes, PortableRows, FullRadixRing<PortableKernel<>, 16>>;
  constexpr std::size_t entries = 8;
  Ring::Element table[entries], r;
  for (Ring::Element& entry : table) any_number(entry.vector.words, 36), any_number(entry.scalar.limbs, 16);
  for (Limb i = 0; i != entries; ++i) {
    Ring::select(r, table, entries, {{i, (i + 1) % entries}});
    state_equal(value_of(r.vector.words, 36), value_of(table[i].vector.words, 36));
    state_equal(value_of(r.scalar.limbs, 16), value_of(table[(i + 1) % entries].scalar.limbs, 16));
  }
}

#endif

#if MPKARA_HAS_ARM64 && MPKARA_HAS_SIMD2

// Two numbers in the reduced radix, whose loops run the strips of two more. Rv32Rows is the portable twin of its rows.
template <std::size_t N, std::size_t Slack>
void multiplies_side_by_side() {
  using Ring = SideBySideRing<DigitLanes, Rv32Rows, PortableKernel<>, N>;
  using Vectors = DigitClaims<ReducedLayout<DigitLanes, 2, N>, N, Slack>;
  const Limb unused[N] = {};
  Limb m[4][N], inverse[4];
  Integer modulus[4], product[4];
  PerLane<Modulus, 4> moduli;
  typename Ring::Element a, b;
  for (std::size_t i = 0; i != 4; ++i) {
    modulus[i] = any_modulus(m[i], N, inverse[i]);
    moduli.lane[i] = {m[i], unused, &inverse[i]};
    const auto any = [&](auto& x) {
      return i < 2 ? Vectors::any_element(x.vector, i) : any_number(x.scalar[i - 2].limbs, N);
    };
    product[i] = any(a) * any(b);
  }
  Ring ring(moduli);
  split_on(Masks::all);
  ring.multiply(a, a, b);
  for (std::size_t i = 0; i != 2; ++i) {
    Vectors::state_product(a.vector, i, product[i], modulus[i]);
    const Integer r = Integer(1) << (N * limb_bits);
    state_congruent(value_of(a.scalar[i].limbs, N) * r, product[2 + i], modulus[2 + i], r);
  }
}

// A square there differs only in this pass, which must leave no carry for the reduction.
template <std::size_t N>
void squares_in_steps() {
  Limb a[2][N];
  StripWork<N> work[2];
  const Integer x[] = {any_number(a[0], N), any_number(a[1], N)};
  for (std::size_t i = 0; i != 2; ++i) work[i].begin_square(a[i]);
  StripSteps<Rv32Rows, N, StripPass::square>(work).finish();
  for (std::size_t i = 0; i != 2; ++i) {
    const Integer carry = Integer::of(work[i].carry);
    state_equal(value_of(work[i].t, 2 * N) + (carry << (2 * N * limb_bits)), x[i] * x[i]);
    state_at_most(carry, 0);
  }
}

#endif

}  // namespace proof
