#include "cancelling.hpp"

#include "polynomial.hpp"

namespace prover {
namespace {

constexpr int most_steps = 100;

Term term_of(const Graph& graph, Id id, const Number& factor = 1) {
  const Node& node = graph[id];
  if (graph.is_known(id)) return {factor * node.range.least};
  const bool opens = node.kind >= Kind::sum && node.kind <= Kind::join;
  return {factor, {opens ? id | is_replaced : id}};
}

// Replaces the newest sum, difference, product or join by its operands. Fails on a product of three.
bool open_last(const Graph& graph, Polynomial& sum) {
  Term rest = sum.take_last();
  const Node& node = graph[index_of(rest.monomial[0])];
  take_out(rest.monomial, rest.monomial[0]);
  if (node.kind == Kind::product) {
    sum.add(rest * term_of(graph, node.x) * term_of(graph, node.y));
    return rest.monomial[0] == 0;
  }
  const Number weight = node.kind == Kind::difference ? Number(-1) : Number::power(node.first);
  sum.add(rest * term_of(graph, node.x));
  sum.add(rest * term_of(graph, node.y, weight));
  return true;
}

}  // namespace

std::optional<Range> range_after_cancelling(const Graph& graph, Id id) {
  Polynomial sum;
  sum.add(term_of(graph, id));
  for (int steps = 0; sum.has_more_to_replace(); ++steps) {
    if (steps == most_steps || !open_last(graph, sum)) return std::nullopt;
  }
  Range total{0, 0};
  for (const auto& [monomial, coefficient] : sum.terms) {
    if (monomial[1] == 0) return std::nullopt;
    const Range term = Range{coefficient, coefficient} * graph.range(monomial[0]) * graph.range(monomial[1]);
    total = {total.least + term.least, total.most + term.most};
  }
  return sum.terms.empty() ? std::nullopt : std::optional(total);
}

}  // namespace prover
