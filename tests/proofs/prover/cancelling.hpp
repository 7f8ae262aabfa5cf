// Karatsuba takes products off a product of sums. The ranges of the two sides do not show that they cancel.
#pragma once

#include <optional>

#include "graph.hpp"

namespace prover {

// The range of a small sum of products, from the terms that are left when it is multiplied out. Other nodes get none.
std::optional<Range> range_after_cancelling(const Graph& graph, Id id);

}  // namespace prover
