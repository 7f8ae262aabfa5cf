// A ring that only writes down what it is asked to do, so that a job can stop between any two products, and inside a
// wide one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "../../base/bound.hpp"
#include "../../base/config.hpp"
#include "../../base/word.hpp"
#include "../../limbs/modular.hpp"
#include "../../ring/concept.hpp"
#include "../../ring/modulus.hpp"

namespace mpkara::detail {

// Whether a product and its reduction are too much for one step. A square still fits at 4096 bits.
constexpr bool splits_products(std::size_t limbs) { return limbs > 3584 / limb_bits; }

inline namespace MPKARA_ABI {

// R is the FullRadixRing that does the work. `Entries` is the size of a FixedWindow's table, or 0 for the public
// exponent. Each gets the code for its own kinds of task only.
// It holds no pointer to code, since the next step may come from a file with other flags, and so another R.
template <class R, std::size_t Entries>
class DeferringRing {
 public:
  using Working = R;
  using Element = typename R::Element;
  using Input = typename R::Input;
  using Output = typename R::Output;

  static constexpr std::size_t lanes = 1;
  static constexpr std::size_t limbs = R::limbs;
  static constexpr std::size_t stack_bytes = 0;
  static constexpr std::size_t product_stack_bytes = 0;

  explicit DeferringRing(const Modulus& m) : m_(m) {}

  [[nodiscard]] const Modulus& modulus() const { return m_; }
  [[nodiscard]] bool is_idle() const { return count_ == 0; }
  [[nodiscard]] bool is_product_next() const { return tasks_[next_].kind < Kind::reduce_fully; }

  void enter(Element& r, Input x) { multiply(r.limbs, x.lane[0], m_.r_squared); }
  void one(Element& r) { defer(Kind::divide_by_r, r.limbs, m_.r_squared); }
  void multiply(Element& r, const Element& a, const Element& b) { multiply(r.limbs, a.limbs, b.limbs); }
  void square(Element& r, const Element& a) { square(r.limbs, a.limbs); }
  void leave(Output x, const Element& a) { defer(Kind::divide_by_r, x.lane[0], a.limbs); }

  void leave_times(Output x, const Element& a, Input y);  // Every Ring names it, but no job's power calls it.

  // `index` is read only later.
  void select(Element& r, const Element* table, std::size_t /*size*/, const PerLane<Limb, 1>& index) {
    defer(Kind::select, &r, table, &index);
  }

  void square(Limb* r, const Limb* a) { defer(Kind::square, r, a); }

  void multiply(Limb* r, const Limb* a, const Limb* b) {
    defer(Kind::multiply, r, a, b);
    if constexpr (splits_products(limbs)) defer(Kind::reduce_product, r);
  }

  // Brings r from below 2m to below m.
  void reduce_later(Limb* r) { defer(Kind::reduce_fully, r); }

  MPKARA_INLINE void do_next(R& ring) {
    const Task task = tasks_[next_];
    if (++next_ == count_) next_ = count_ = 0;
    auto* const r = static_cast<Limb*>(task.r);
    const auto* const a = static_cast<const Limb*>(task.a);
    if (task.kind == Kind::square) {
      ring.square(r, a);
    } else if (task.kind == Kind::multiply) {
      if constexpr (splits_products(limbs)) {
        ring.plain_product(product_, a, static_cast<const Limb*>(task.b));
      } else {
        ring.multiply(r, a, static_cast<const Limb*>(task.b));
      }
    } else if (task.kind == Kind::reduce_product) {
      if constexpr (splits_products(limbs)) ring.reduce_product(r, product_);
    } else if constexpr (Entries == 0) {
      MPKARA_CHECK_BOUND(task.kind == Kind::reduce_fully);
      subtract_if_fits<limbs>(r, r, 0, m_.value);
    } else if (task.kind == Kind::divide_by_r) {
      ring.divide_by_r(r, a);
    } else {
      MPKARA_CHECK_BOUND(task.kind == Kind::select);
      ring.select(*static_cast<Element*>(task.r), static_cast<const Element*>(task.a), Entries,
                  *static_cast<const PerLane<Limb, 1>*>(task.b));
    }
  }

 private:
  // The last two are quick.
  enum class Kind : std::uint8_t { square, multiply, reduce_product, divide_by_r, reduce_fully, select };

  struct Task {
    Kind kind;
    void* r;
    const void* a;
    const void* b;
  };

  // Bound: a Power takes a step only while the ring is idle. The most that it then asks is at a FixedWindow's start:
  // one, a product in two parts, and a selection.
  static constexpr std::size_t most_tasks = 4;

  MPKARA_INLINE void defer(Kind kind, void* r, const void* a = nullptr, const void* b = nullptr) {
    MPKARA_CHECK_BOUND(count_ < most_tasks);
    tasks_[count_++] = {kind, r, a, b};
  }

  Modulus m_;
  std::size_t next_ = 0;
  std::size_t count_ = 0;
  Task tasks_[most_tasks];
  Limb product_[splits_products(limbs) ? 2 * limbs : 1];
};

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
