// A full-radix ring that also has products with a common operand.
#pragma once

#include <cstddef>

#include "../base/config.hpp"
#include "../base/cpu.hpp"
#include "../base/stack.hpp"
#include "../base/wipe.hpp"
#include "../base/word.hpp"
#include "../limbs/table.hpp"
#include "../method/common_operand.hpp"
#include "concept.hpp"
#include "modulus.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// What the exponentiations of Negre et al. need, on one lane:
//   multiply_both(y, z, a)                 y = ay and z = az; z may be a
//   prepare(table, a)                      fills a Table for products with a
//   multiply_prepared(y, tables, n, i)     y = y times the operand of tables[i], reading all n tables
template <class R>
concept SharingRing = Ring<R> && R::lanes == 1 && requires(R ring, typename R::Element y, typename R::Table table) {
  ring.multiply_both(y, y, y);
  ring.prepare(table, y);
  ring.multiply_prepared(y, &table, std::size_t{1}, Limb{0});
};

template <Ring Base, class Products = CommonOperand<Base::limbs>>
class CommonOperandRing : public Base {
  static constexpr std::size_t N = Base::limbs;

 public:
  // These products are C++, even where the base's are assembly that needs less.
  static constexpr std::size_t stack_bytes = larger(Base::stack_bytes, leaf_stack_bytes) + (leaf_stack_bytes / 2);

  using Element = typename Base::Element;
  struct Table {
    Limb limbs[Products::table_rows * N];
  };

  constexpr explicit CommonOperandRing(const PerLane<Modulus, 1>& modulus, Cpu cpu = {})
      : Base(modulus, cpu), m_(modulus.lane[0]) {}

  MPKARA_NOINLINE constexpr void multiply_both(Element& y, Element& z, const Element& a) {
    Products::multiply_both(y.limbs, z.limbs, a.limbs, y.limbs, z.limbs, m_.value, *m_.inverse, scratch_.value);
  }

  MPKARA_NOINLINE constexpr void prepare(Table& table, const Element& a) {
    Products::precompute(table.limbs, a.limbs, m_.value, *m_.inverse, scratch_.value);
  }

  MPKARA_NOINLINE constexpr void multiply_prepared(Element& y, const Table* tables, std::size_t count, Limb index) {
    Limb* const chosen = scratch_.value + Products::sum_words;
    const auto masked_row = [&](std::size_t k) {
      read_entry<N>(chosen, tables, count, index, k * N);
      return chosen;
    };
    Products::multiply(y.limbs, masked_row, y.limbs, m_.value, *m_.inverse, scratch_.value);
  }

 private:
  Modulus m_;
  Secret<Limb[Products::scratch_words]> scratch_;
};

}  // namespace mpkara::detail::inline MPKARA_ABI
