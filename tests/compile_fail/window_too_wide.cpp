// expect: The window must be automatic, or from 1 to 8 bits
#include <mpkara/montgomery.hpp>

const auto ring = mpkara::Montgomery<256, mpkara::Tuning{.window = 9}>::create(3);
