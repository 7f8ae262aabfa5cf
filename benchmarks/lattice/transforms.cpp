// For scripts/lattice: each transform and product once as a region for armcost if MODELLED is defined, or else timed
// in alternating rounds, beside FLINT. Prints a name and a cost on each line.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <mpkara/ring_lwe.hpp>
#include <random>
#include <string>
#include <vector>

#include "../../tests/support/sams2.hpp"

#ifdef MODELLED
#include "armcost.h"
#else
#include <flint/nmod_poly.h>
#endif

namespace {

using namespace mpkara;
using namespace mpkara::detail;

struct Case {
  std::string name;
  std::function<void()> run;
};

void require(bool is_right) {
  if (is_right) return;
  static_cast<void>(std::fputs("a result is wrong\n", stderr));
  std::abort();
}

template <std::size_t N, std::uint32_t Q>
class Ring {
 public:
  explicit Ring(std::vector<Case>& cases) : cases_(cases) {
    std::mt19937 engine(Q);
    for (std::size_t i = 0; i < N; ++i) {
      a_.coefficients[i] = static_cast<std::uint32_t>(engine() % Q);
      b_.coefficients[i] = static_cast<std::uint32_t>(engine() % Q);
    }
    product_ = a_ * b_;
    add_transform<TinyMontgomery<Q, ScalarLane<CoefficientWord<Q>>>>("scalar Montgomery");
    add_transform<Sams2<Q, ScalarLane<std::uint32_t>>>("scalar SAMS2");
    add_transform<TinyMontgomery<Q, VectorLanes<CoefficientWord<Q>>>>("vector Montgomery");
    if constexpr (Q < 1U << 15U) add_transform<Sams2<Q, VectorLanes<std::uint32_t>>>("vector SAMS2");
    add("product", [this] { new (&product_) auto(a_ * b_); });
#ifndef MODELLED
    add_flint();
#endif
  }

 private:
  void add(const char* name, std::function<void()> run) {
    cases_.push_back({std::to_string(N) + "," + std::to_string(Q) + "/" + name, std::move(run)});
  }

  template <class Field>
  void add_transform(const char* name) {
    using Transform = Ntt<N, Field>;
    std::vector<typename Field::Word> x(N), y(N);  // NOLINT(readability-isolate-declaration)
    Polynomial<N, Q> product;
    Transform::forward(x.data(), a_.coefficients.data());
    Transform::forward(y.data(), b_.coefficients.data());
    Transform::multiply(x.data(), x.data(), y.data());
    Transform::inverse(product.coefficients.data(), x.data());
    require(product.coefficients == product_.coefficients);
    add(name, [this, x]() mutable { Transform::forward(x.data(), a_.coefficients.data()); });
  }

#ifndef MODELLED
  // FLINT's time is for the plain product, without the reduction modulo x^N + 1.
  void add_flint() {
    for (auto& polynomial : flint_) nmod_poly_init(polynomial, Q);
    for (slong i = 0; i < slong{N}; ++i) {
      nmod_poly_set_coeff_ui(flint_[0], i, a_.coefficients[static_cast<std::size_t>(i)]);
      nmod_poly_set_coeff_ui(flint_[1], i, b_.coefficients[static_cast<std::size_t>(i)]);
    }
    add("FLINT", [this] { nmod_poly_mul(flint_[2], flint_[0], flint_[1]); });
    cases_.back().run();
    for (slong i = 0; i < slong{N}; ++i) {
      const auto difference =
          Q + nmod_poly_get_coeff_ui(flint_[2], i) - nmod_poly_get_coeff_ui(flint_[2], i + slong{N});
      require(difference % Q == product_.coefficients[static_cast<std::size_t>(i)]);
    }
  }

  nmod_poly_t flint_[3];
#endif

  std::vector<Case>& cases_;
  Polynomial<N, Q> a_, b_, product_;
};

#ifdef MODELLED
void measure(const std::vector<Case>& cases) {
  for (const Case& one : cases) ARMCOST(one.name.c_str(), one.run());
}
#else
// The least nanoseconds of CPU time.
void measure(const std::vector<Case>& cases) {
  constexpr int rounds = 200;
  constexpr int runs = 50;
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (1e9 * static_cast<double>(time.tv_sec)) + static_cast<double>(time.tv_nsec);
  };
  std::vector<double> least(cases.size(), 1e18);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const double start = now();
      for (int run = 0; run < runs; ++run) cases[i].run();
      least[i] = std::min(least[i], (now() - start) / runs);
    }
  }
  for (std::size_t i = 0; i < cases.size(); ++i) std::printf("%s\t%.1f\n", cases[i].name.c_str(), least[i]);
}
#endif

}  // namespace

int main() {
  std::vector<Case> cases;
  Ring<256, 7681> first(cases);
  Ring<512, 12289> second(cases);
  Ring<1024, 12289> third(cases);
  Ring<512, 8383489> fourth(cases);
  Ring<256, 8380417> fifth(cases);
  measure(cases);
}
