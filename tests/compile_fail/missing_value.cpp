// expect: Error::invalid_hex
#include <mpkara/uint.hpp>

constexpr auto number = mpkara::Uint<64>::from_hex("xyz").value();
