// expect: A Uint has from 64 to 16384 bits
#include <mpkara/uint.hpp>

mpkara::Uint<32> number;
