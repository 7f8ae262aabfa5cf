#include "ir_instruction.hpp"

#include <utility>

namespace prover {

std::int64_t Layout::enter(LLVMTypeRef& type, unsigned member) const {
  const bool is_structure = LLVMGetTypeKind(type) == LLVMStructTypeKind;
  const auto offset =
      is_structure ? LLVMOffsetOfElement(data_, type, member) : member * bytes_of(LLVMGetElementType(type));
  type = is_structure ? LLVMStructGetTypeAtIndex(type, member) : LLVMGetElementType(type);
  return static_cast<std::int64_t>(offset);
}

Instruction Layout::decode(LLVMValueRef source, LLVMOpcode opcode, std::vector<const Bits*> operands,
                           Bits* result) const {
  LLVMTypeRef type = LLVMTypeOf(source);
  const std::size_t count = operands.size();
  Instruction made{source, opcode, lanes_of(type), bits_of(type) / lanes_of(type), 0, result, std::move(operands), {}};
  made.is_signed = (opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul) && LLVMGetNSW(source) != 0;
  if (count == 0) return made;
  LLVMTypeRef inner = LLVMTypeOf(LLVMGetOperand(source, 0));
  made.operand_width = bits_of(inner) / lanes_of(inner);

  if (opcode == LLVMGetElementPtr) {
    inner = LLVMGetGEPSourceElementType(source);
    made.numbers = {0, static_cast<std::int64_t>(bytes_of(inner))};
    for (unsigned i = 2; i < count; ++i) {
      const bool is_member = LLVMGetTypeKind(inner) == LLVMStructTypeKind;
      const std::int64_t offset = enter(inner, is_member ? static_cast<unsigned>(made.operands[i]->front().value) : 1);
      made.numbers.push_back(is_member ? 0 : offset);
      made.numbers[0] += is_member ? offset : 0;
    }
  } else if (opcode == LLVMExtractValue || opcode == LLVMInsertValue) {
    made.numbers = {0};
    for (unsigned i = 0; i < LLVMGetNumIndices(source); ++i)
      made.numbers[0] += 8 * enter(inner, LLVMGetIndices(source)[i]);
    made.numbers.push_back(made.numbers[0] + bits_of(inner));
  } else if (opcode == LLVMShuffleVector) {
    made.numbers = {lanes_of(inner)};
    for (unsigned i = 0; i < made.lanes; ++i) made.numbers.push_back(LLVMGetMaskValue(source, i));
  }
  return made;
}

}  // namespace prover
