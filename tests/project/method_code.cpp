// Built without optimisation, which keeps every function that was instantiated. The build then reads the symbols.
#include <mpkara/montgomery.hpp>

using namespace mpkara;

template <Tuning... T>
bool any_power_is_one(const Uint<1024>& x) {
  return ((Montgomery<1024, T>::create(x)->pow(x, x) == 1) || ...);
}

bool use(const Uint<1024>& x) {
#ifdef MPKARA_NAME_METHODS
  return any_power_is_one<Tuning{.reduction = Reduction::two_way, .exponentiation = Exponentiation::ladder},
                          Tuning{.reduction = Reduction::interleaved, .exponentiation = Exponentiation::right_to_left},
                          Tuning{.squaring = Squaring::sliding_block,
                                 .reduction = Reduction::hybrid_karatsuba,
                                 .exponentiation = Exponentiation::left_to_right}>(x);
#else
  return any_power_is_one<Tuning{}>(x);
#endif
}
