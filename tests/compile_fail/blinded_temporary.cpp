// expect: The view would outlive a temporary key
#include <mpkara/rsa.hpp>
#include <mpkara/system_random.hpp>

auto view(mpkara::RsaKey<1024> (*load)(), mpkara::SystemRandom& rng) { return load().blinded(rng); }
