// The meanings of LLVM's general operations on integers.
#include <string>

#include "ir_instruction.hpp"

namespace prover {
namespace {

Word compare(Words& words, LLVMIntPredicate predicate, const Word& x, const Word& y) {
  if (predicate == LLVMIntEQ) return words.is_equal(x, y);
  if (predicate == LLVMIntNE) return words.invert(words.is_equal(x, y));
  const bool is_signed = predicate >= LLVMIntSGT;
  const int order = predicate - (is_signed ? LLVMIntSGT : LLVMIntUGT);  // >, >=, < and <=
  const Word less = order == 0 || order == 3 ? words.is_less(y, x, is_signed) : words.is_less(x, y, is_signed);
  return order % 2 == 0 ? less : words.invert(less);
}

// C++ gives no meaning to a signed result that does not fit.
void check_signed(Run& run, LLVMOpcode opcode, const Word& x, const Word& y) {
  const Kind kind = opcode == LLVMAdd ? Kind::sum : opcode == LLVMSub ? Kind::difference : Kind::product;
  const Id first = run.words.as_signed(x);
  const Id second = run.words.as_signed(y);
  const Range result = range_of({kind}, run.graph.range(first), run.graph.range(second));
  if (!result.above(x.width - 1).is_within(-1, 0)) throw Unproved("a signed number may overflow");
}

}  // namespace

Word lane_of_operation(Run& run, const Instruction& in, unsigned lane) {
  Words& w = run.words;
  const Word x = w.part(*in.operands[0], lane * in.operand_width, in.operand_width);
  for (const LLVMOpcode resizes : {LLVMTrunc, LLVMZExt, LLVMSExt, LLVMPtrToInt, LLVMIntToPtr}) {
    if (in.opcode == resizes) return w.resize(x, in.width, in.opcode == LLVMSExt);
  }
  const auto own = [&](std::size_t i) { return w.part(*in.operands[i], lane * in.width, in.width); };
  if (in.opcode == LLVMSelect) return w.select(x, own(1), own(2));
  const Word y = w.part(*in.operands.back(), lane * in.operand_width, in.operand_width);
  const auto distance = [&] {
    if (y.public_value() >= in.width) throw Unproved("a shift goes past the whole word");
    return static_cast<unsigned>(y.value);
  };
  if (in.is_signed) check_signed(run, in.opcode, x, y);
  switch (in.opcode) {
    case LLVMAdd:
      return w.add(x, y);
    case LLVMSub:
      return w.subtract(x, y);
    case LLVMMul:
      return w.multiply(x, y);
    case LLVMAnd:
      return w.bitwise(Kind::bit_and, x, y);
    case LLVMOr:
      return w.bitwise(Kind::bit_or, x, y);
    case LLVMXor:
      return w.bitwise(Kind::bit_xor, x, y);
    case LLVMShl:
      return w.shift_left(x, distance());
    case LLVMLShr:
      return w.shift_right(x, distance());
    case LLVMAShr:
      return w.shift_right(x, distance(), true);
    case LLVMUDiv:
      return Word::known(x.public_value() / y.public_value(), in.width);
    case LLVMURem:
      return Word::known(x.public_value() % y.public_value(), in.width);
    case LLVMSDiv:
      return Word::known(static_cast<std::uint64_t>(x.public_signed() / y.public_signed()), in.width);
    case LLVMICmp:
      return compare(w, LLVMGetICmpPredicate(in.source), x, y);
    default:
      throw Unproved("no meaning is known for" + std::string(LLVMPrintValueToString(in.source)));
  }
}

}  // namespace prover
