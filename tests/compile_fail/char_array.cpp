// expect: A char array includes its final NUL
#include <mpkara/sha2.hpp>

const auto digest = mpkara::Sha256::hash("text");
