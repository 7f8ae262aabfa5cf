#include "graph.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "cancelling.hpp"

namespace prover {
namespace {

Number value_of(const Operation& operation, const Number& x, const Number& y) {
  switch (operation.kind) {
    case Kind::sum:
      return x + y;
    case Kind::difference:
      return x - y;
    case Kind::product:
      return x * y;
    case Kind::join:
      return x + y.shifted(operation.first);
    case Kind::field:
      return (operation.end == no_end ? x : x.below(operation.end)).above(operation.first);
    case Kind::bit_and:
      return Number::through(fmpz_and, x, y);
    case Kind::bit_or:
      return Number::through(fmpz_or, x, y);
    default:
      return Number::through(fmpz_xor, x, y);
  }
}

}  // namespace

Range range_of(const Operation& operation, const Range& x, const Range& y) {
  switch (operation.kind) {
    case Kind::sum:
    case Kind::join:
      return {value_of(operation, x.least, y.least), value_of(operation, x.most, y.most)};
    case Kind::difference:
      return {x.least - y.most, x.most - y.least};
    case Kind::product:
      return x * y;
    case Kind::field:
      return (operation.end == no_end ? x : x.below(operation.end)).above(operation.first);
    default:
      break;
  }
  if (x.is_point() && y.is_point()) return {value_of(operation, x.most, y.most), value_of(operation, x.most, y.most)};
  if (operation.kind == Kind::bit_and) return {0, std::min(x.most, y.most)};
  return {0, Number::ones(std::max(x.most, y.most).bits())};
}

std::size_t Graph::Hash::operator()(const Operation& operation) const {
  return (operation.x * 0x9E3779B1ULL) + (operation.y * 31ULL) + (operation.first * 1021ULL) + operation.end +
         static_cast<unsigned>(operation.kind);
}

Id Graph::append(Node node) {
  node.origin = origin;
  nodes_.push_back(std::move(node));
  return size() - 1;
}

Id Graph::constant(const Number& value) {
  const auto [entry, is_new] = constants_.try_emplace(value, size());
  if (is_new) append({{Kind::constant}, {value, value}, value, 0, false, true});
  return entry->second;
}

Id Graph::input(const Number& most) {
  if (most == 0) return 0;
  Number sample;
  for (unsigned bits = 0; bits < most.bits() + 64; bits += 64) {
    sample = sample.shifted(64) + Number::from_unsigned(random_());
  }
  sample = Number::through(fmpz_mod, sample, most + 1);
  return append({{Kind::input}, {0, most}, sample});
}

Id Graph::negative_inverse(Id word, unsigned bits) {
  if (nodes_[word].kind != Kind::input || word + 1 != size()) throw Unproved("an inverse must follow its input");
  const Id inverse = input(Number::ones(bits));
  nodes_[word].sample = Number::through(fmpz_or, nodes_[word].sample, 1);
  nodes_[inverse].sample = Number::through(fmpz_invmod, -nodes_[word].sample, Number::power(bits));
  nodes_[word].is_of_modulus = nodes_[inverse].is_of_modulus = true;
  inverses_.push_back({word, inverse, bits});
  return inverse;
}

Id Graph::make(const Operation& operation) {
  const Node& x = nodes_[operation.x];
  const Node& y = nodes_[operation.y];
  Range result = range_of(operation, x.range, y.range);
  if (result.is_point()) return constant(result.least);
  const auto [entry, is_new] = made_.try_emplace(operation, size());
  if (!is_new) return entry->second;
  return append({operation, std::move(result), value_of(operation, x.sample, y.sample), 0, false,
                 x.is_of_modulus && y.is_of_modulus});
}

unsigned Graph::low_zeros(Id id) const {
  const Node& node = nodes_[id];
  if (is_known(id)) return is(id, 0) ? no_end : node.range.least.low_zeros();
  return node.kind == Kind::join ? std::min(low_zeros(node.x), node.first + low_zeros(node.y)) : 0;
}

Id Graph::sum(Id x, Id y) {
  if (is(x, 0) || is(y, 0)) return is(x, 0) ? y : x;
  if (x == y) return join(0, x, 1);
  for (const auto& [low, high] : {std::pair(x, y), std::pair(y, x)}) {
    const Node& node = nodes_[high];
    if (node.kind == Kind::join && node.x == 0 && range(low).fits(node.first)) return join(low, node.y, node.first);
  }
  return make({Kind::sum, std::min(x, y), std::max(x, y)});
}

Id Graph::difference(Id x, Id y) {
  if (x == y || is(y, 0)) return x == y ? 0 : x;
  if (nodes_[y].kind == Kind::difference && nodes_[y].x == 0) return sum(x, nodes_[y].y);
  if (const Node& whole = nodes_[x]; whole.kind == Kind::sum && (whole.x == y || whole.y == y)) {
    return whole.x == y ? whole.y : whole.x;
  }
  const Id id = make({Kind::difference, x, y});
  if (const std::optional<Range> tight = range_after_cancelling(*this, id)) {
    Range& known = nodes_[id].range;
    known = {std::max(known.least, tight->least), std::min(known.most, tight->most)};
  }
  return id;
}

Id Graph::product(Id x, Id y) {
  for (const auto& [factor, other] : {std::pair(x, y), std::pair(y, x)}) {
    const Node& node = nodes_[factor];
    if (is_known(factor) && node.range.least.is_power_of_two()) return join(0, other, node.range.least.low_zeros());
    if (node.kind == Kind::join && node.x == 0) return join(0, product(node.y, other), node.first);
  }
  return make({Kind::product, std::min(x, y), std::max(x, y)});
}

Id Graph::join(Id low, Id high, unsigned bits) {
  if (!range(low).fits(bits)) throw Unproved("a joined part does not fit");
  if (is(high, 0) || bits == 0) return bits == 0 ? high : low;
  const Node& x = nodes_[low];
  const Node& y = nodes_[high];
  if (x.kind == Kind::field && y.kind == Kind::field && x.x == y.x && x.end == y.first && x.end - x.first == bits) {
    return field(x.x, x.first, y.end);
  }
  return make({Kind::join, is(low, 0) ? 0 : low, high, bits});
}

Id Graph::field(Id x, unsigned first, unsigned end) {
  const Node& node = nodes_[x];
  if (first >= end) return 0;
  if (first == 0 && (end == no_end || node.range.fits(end))) return x;
  if (is_known(x)) return make({Kind::field, x, 0, first, end});
  const auto less_by = [](unsigned position, unsigned bits) { return position == no_end ? no_end : position - bits; };

  if (node.kind == Kind::field) {
    return field(node.x, node.first + first, end == no_end ? node.end : std::min(node.end, node.first + end));
  }
  if (node.kind == Kind::join) {
    if (end <= node.first) return field(node.x, first, end);
    if (first >= node.first) return field(node.y, first - node.first, less_by(end, node.first));
    return join(field(node.x, first), field(node.y, 0, less_by(end, node.first)), node.first - first);
  }
  if (end == no_end) return node.range.is_within(-1, 0) ? x : make({Kind::field, x, 0, first, end});

  if (const Range top = node.range.above(end); top.is_point()) {
    return difference(field(x, first), constant(top.least.shifted(end - first)));
  }
  if (end == first + 1 && node.range.above(first).is_within(-1, 0)) return difference(0, field(x, first));  // a borrow
  return make({Kind::field, x, 0, first, end});
}

Id Graph::bitwise(Kind kind, Id x, Id y) {
  if (is_known(x)) std::swap(x, y);
  if (is_known(x)) return make({kind, x, y});
  if (kind == Kind::bit_and && is_known(y)) {
    // Each run of ones in the constant takes a field.
    const Number& mask = range(y).least;
    if (mask == 0) return 0;
    const unsigned first = mask.low_zeros();
    const unsigned end = (mask + Number::power(first)).low_zeros();
    const Id rest = bitwise(kind, field(x, end), constant(mask.above(end)));
    return join(join(0, field(x, first, end), first), rest, end);
  }
  if (is(y, 0)) return x;
  if (x == y) return kind == Kind::bit_xor ? 0 : x;
  if (kind == Kind::bit_and && range(x).fits(1) && range(y).fits(1)) return product(x, y);
  if (kind == Kind::bit_xor && is(y, 1) && range(x).fits(1)) return difference(y, x);
  for (const auto& [low, high] : {std::pair(x, y), std::pair(y, x)}) {
    const unsigned bits = low_zeros(high);
    if (kind != Kind::bit_and && range(low).fits(bits)) return join(low, field(high, bits), bits);
  }
  return make({kind, std::min(x, y), std::max(x, y)});
}

void Graph::assume(Id id, const Number& value) {
  if (nodes_[id].kind != Kind::field && nodes_[id].kind != Kind::input) throw Unproved("cannot assume such a value");
  sample_meets_assumptions_ = sample_meets_assumptions_ && nodes_[id].sample == value;
  nodes_[id].range = {value, value};
  nodes_[id].is_assumed = true;
  assumptions_.push_back(id);
  for (Id later = id + 1; later < size(); ++later) {
    Node& node = nodes_[later];
    if (node.kind > Kind::input && !node.is_assumed) node.range = range_of(node, range(node.x), range(node.y));
  }
}

}  // namespace prover
