// The baseline of Negre et al.: a ring for their exponentiations in which each product stands alone.
#pragma once

#include <cstddef>
#include <mpkara/detail/ring/common_operand.hpp>

namespace mpkara::test {

template <detail::Ring Base>
struct UnsharedRing : Base {
  using Base::Base;
  using Element = typename Base::Element;
  using Table = Element;

  void multiply_both(Element& y, Element& z, const Element& a) {
    Base::multiply(y, y, a);
    if (&z == &a) {
      Base::square(z, a);
    } else {
      Base::multiply(z, z, a);
    }
  }

  static void prepare(Table& table, const Element& a) { table = a; }

  void multiply_prepared(Element& y, const Table* tables, std::size_t count, detail::Limb index) {
    Element chosen;
    Base::select(chosen, tables, count, {{index}});
    Base::multiply(y, y, chosen);
  }
};

}  // namespace mpkara::test
