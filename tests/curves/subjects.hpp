// Each curve under a tuning, behind function pointers, so that every check is compiled once.
#pragma once

#include <cstddef>
#include <functional>
#include <mpkara/edwards.hpp>
#include <mpkara/k571.hpp>
#include <mpkara/p521.hpp>
#include <string>
#include <vector>

#include "oracle.hpp"

namespace mpkara::test {

struct Answer {
  Error error;
  Bytes bytes;
};

struct Subject {
  std::string name;
  Answer (*public_key)(const Bytes& private_key);
  Answer (*shared_secret)(const Bytes& private_key, const Bytes& peer_key);
};

template <class Curve, Tuning T = Tuning{}>
Subject subject(const char* name) {
  static constexpr auto answer = [](const auto& result) {
    return Answer{result.error(), result ? Bytes(result->begin(), result->end()) : Bytes()};
  };
  return {name, [](const Bytes& key) { return answer(Curve::template public_key<T>(key)); },
          [](const Bytes& key, const Bytes& peer) { return answer(Curve::template shared_secret<T>(key, peer)); }};
}

struct TestCurve {
  std::string name;
  std::size_t length;
  Big order;
  int cofactor;
  Affine generator;
  std::function<Affine(const Affine&, const Big&)> times;
  std::function<Affine(const Affine&, const Affine&)> add;
  std::function<Affine(const Affine&)> negate;
  std::vector<Subject> subjects;  // the default first

  [[nodiscard]] Bytes scalar(const Big& k) const { return bytes_of(k, length); }
};

template <class Parameters, class Oracle>
TestCurve test_curve(const char* name, const Oracle& oracle, int cofactor, const Affine& generator,
                     std::vector<Subject> subjects) {
  return {name,
          Parameters::bytes,
          from_hex(Parameters::order),
          cofactor,
          generator,
          [oracle](const Affine& p, const Big& k) { return multiple(oracle, p, k); },
          [oracle](const Affine& p, const Affine& q) { return oracle.add(p, q); },
          [oracle](const Affine& p) { return oracle.negate(p); },
          std::move(subjects)};
}

inline TestCurve p521_curve() {
  const Affine generator{from_hex("c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dba"
                                  "a14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66"),
                         from_hex("11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e662"
                                  "c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650")};
  return test_curve<detail::P521Parameters>(
      "P-521", WeierstrassOracle{{power_of_two(521) - 1}}, 1, generator,
      {subject<P521>("default"),
       subject<P521, Tuning{.backend = Backend::portable, .prefer = Prefer::size}>("portable, small")});
}

inline TestCurve k571_curve() {
  using Parameters = detail::K571Parameters;
  return test_curve<Parameters>(
      "K-571", KoblitzOracle{}, 4, {from_hex(Parameters::generator_x), from_hex(Parameters::generator_y)},
      {subject<K571>("default"),
       subject<K571, Tuning{.backend = Backend::portable, .prefer = Prefer::size}>("portable, small")});
}

template <class Parameters>
TestCurve edwards_curve(const char* name, const EdwardsOracle& oracle, int cofactor) {
  using Curve = detail::KeyAgreement<Parameters>;
  return test_curve<Parameters>(
      name, oracle, cofactor, {from_hex(Parameters::generator_x), from_hex(Parameters::generator_y)},
      {subject<Curve>("default"), subject<Curve, Tuning{.exponentiation = Exponentiation::ladder}>("ladder")});
}

inline std::vector<TestCurve> edwards_curves() {
  return {edwards_curve<detail::Nums256Parameters>("NUMS256", {{power_of_two(256) - 189}, 1, -15342}, 4),
          edwards_curve<detail::Nums384Parameters>("NUMS384", {{power_of_two(384) - 317}, 1, -11556}, 4),
          edwards_curve<detail::Ted379Parameters>("Ted379", {{power_of_two(379) - 19}, -1, 143305}, 8)};
}

inline std::vector<TestCurve> all_curves() {
  std::vector<TestCurve> curves = edwards_curves();
  curves.insert(curves.end(), {p521_curve(), k571_curve()});
  return curves;
}

}  // namespace mpkara::test
