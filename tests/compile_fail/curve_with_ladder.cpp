// expect: an Edwards curve also by the ladder
#include <mpkara/k571.hpp>

constexpr mpkara::Tuning ladder{.exponentiation = mpkara::Exponentiation::ladder};
const auto key = mpkara::K571::public_key<ladder>(std::string_view());
