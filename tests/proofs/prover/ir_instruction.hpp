// One instruction of LLVM IR, with its types turned into widths and offsets.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include <cstdint>
#include <vector>

#include "run.hpp"

namespace prover {

// No function calls itself, so each instruction can keep its own latest result.
struct Instruction {
  LLVMValueRef source;
  LLVMOpcode opcode;
  unsigned lanes, width, operand_width;  // a structure counts as one lane
  Bits* result;
  std::vector<const Bits*> operands;
  std::vector<std::int64_t> numbers;  // an address's strides, a shuffle's lanes, or the offset of a member
  bool is_signed = false;
};

inline unsigned lanes_of(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
}

// The sizes of types on a module's target.
class Layout {
 public:
  explicit Layout(LLVMModuleRef module) : data_(LLVMGetModuleDataLayout(module)) {}

  [[nodiscard]] unsigned address_bits() const { return 8 * LLVMPointerSize(data_); }
  [[nodiscard]] std::uint64_t bytes_of(LLVMTypeRef type) const { return LLVMABISizeOfType(data_, type); }
  [[nodiscard]] unsigned bits_of(LLVMTypeRef type) const {
    return LLVMTypeIsSized(type) != 0 ? static_cast<unsigned>(LLVMSizeOfTypeInBits(data_, type)) : 0;
  }

  // Moves `type` to its member, and returns that member's offset in bytes.
  std::int64_t enter(LLVMTypeRef& type, unsigned member) const;

  Instruction decode(LLVMValueRef source, LLVMOpcode opcode, std::vector<const Bits*> operands, Bits* result) const;

 private:
  LLVMTargetDataRef data_;
};

// One lane of an instruction that does arithmetic, compares, selects or changes a width.
Word lane_of_operation(Run& run, const Instruction& in, unsigned lane);

}  // namespace prover
