// expect: New RSA keys have at least 2048 bits
#include <mpkara/rsa.hpp>
#include <mpkara/system_random.hpp>

const auto key = mpkara::RsaKey<2040>::generate(mpkara::SystemRandom{});
