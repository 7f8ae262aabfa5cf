// The inputs that all contenders share, and the result that each must give.
#pragma once

#include <cstddef>

#include "workload.hpp"

namespace mpkara::bench {

Inputs make_inputs(Operation operation, std::size_t bits);

bool is_right(const Inputs& inputs, const Bytes& result);

}  // namespace mpkara::bench
