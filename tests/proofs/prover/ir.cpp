#include "ir.hpp"

#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>

#include <type_traits>
#include <unordered_map>
#include <utility>

#include "ir_instruction.hpp"

namespace prover {
namespace {

std::string_view text_of(auto read, auto object) {
  std::conditional_t<std::is_invocable_v<decltype(read), decltype(object), unsigned*>, unsigned, std::size_t> size = 0;
  const char* const text = read(object, &size);
  return {text, size};
}

constexpr std::uint64_t globals_bytes = 1U << 16U;

// Hints to the optimiser, and the wiping of registers.
bool has_no_effect(std::string_view name) {
  return name.starts_with("llvm.lifetime.end") || name.starts_with("llvm.assume") ||
         name.ends_with("noalias.scope.decl") || name == "nothing";
}

class Ir : public Interpreter {
 public:
  explicit Ir(const std::string& path) : module_(read_module(path)), layout_(module_) {}

  void execute(Run& run, const std::string& claim) override {
    run_ = &run;
    values_.clear();
    functions_.clear();
    blocks_.clear();
    LLVMValueRef function = LLVMGetNamedFunction(module_, claim.c_str());
    if (function == nullptr) throw std::runtime_error("there is no claim " + claim);
    next_global_ =
        run.memory.allocate(globals_bytes, 64);  // for constants, which outlive the frame that first meets them
    call(function, {});
  }

  // The innermost lines that are the project's own.
  [[nodiscard]] std::string describe(std::uintptr_t origin) const override {
    std::string text;
    auto* const instruction = reinterpret_cast<LLVMValueRef>(origin);  // NOLINT(performance-no-int-to-ptr)
    LLVMMetadataRef place = origin == 0 ? nullptr : LLVMInstructionGetDebugLoc(instruction);
    for (int shown = 0; place != nullptr && shown < 3; place = LLVMDILocationGetInlinedAt(place)) {
      const std::string_view file = text_of(LLVMDIFileGetFilename, LLVMDIScopeGetFile(LLVMDILocationGetScope(place)));
      if (file.starts_with("/usr/") || file.find("xsimd") != std::string_view::npos ||
          file.ends_with("claims/integer.hpp"))
        continue;
      text += std::string(shown++ == 0 ? "" : " in ") +
              std::string(file.substr(file.rfind('/', file.rfind('/') - 1) + 1)) + ':' +
              std::to_string(LLVMDILocationGetLine(place));
    }
    return text.empty() ? "an unknown line" : text;
  }

 private:
  [[nodiscard]] Words& words() const { return run_->words; }
  [[nodiscard]] Word address(std::uint64_t value) const { return Word::known(value, layout_.address_bits()); }

  // Appends a stretch of bits, in pieces that follow the stored words.
  void append(Bits& to, const Bits& from, unsigned first, unsigned end) const {
    unsigned at = 0;
    for (const Word& word : from) {
      const unsigned low = std::max(at, first);
      const unsigned high = std::min(at + word.width, end);
      if (low < high) to.push_back(high - low == word.width ? word : words().part(word, low - at, high - low));
      at += word.width;
    }
  }

  void append_any(Bits& to, const Instruction& in) const {
    for (unsigned i = 0; in.width != 0 && i < in.lanes; ++i) to.push_back(words().any(in.width));
  }

  Bits constant(LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    const unsigned width = layout_.bits_of(type);
    Bits bits;
    if (LLVMIsAGlobalVariable(value) != nullptr) {
      const std::uint64_t place = next_global_;
      next_global_ += (layout_.bytes_of(LLVMGlobalGetValueType(value)) + 63) / 64 * 64;
      if (LLVMGetInitializer(value) != nullptr) run_->memory.store(place, constant(LLVMGetInitializer(value)));
      bits = {address(place)};
      if (next_global_ > globals_bytes) throw Unproved("there are too many constants");
    } else if (LLVMIsAConstantInt(value) != nullptr && width > 64) {
      const std::string text = LLVMPrintValueToString(value);
      bits = {words().wrap(run_->graph.constant(Number::from_decimal(text.substr(text.find(' ') + 1))), width)};
    } else if (LLVMIsAConstantInt(value) != nullptr) {
      bits = {Word::known(LLVMConstIntGetZExtValue(value), width)};
    } else if (LLVMIsAConstantExpr(value) != nullptr) {
      Instruction instruction = decode(value, LLVMGetConstOpcode(value), &bits);
      step(instruction);
    } else if (LLVMIsUndef(value) != 0 || LLVMIsNull(value) != 0) {
      for (unsigned done = 0; done < width; done += bits.back().width) {
        const unsigned piece = std::min(width - done, 64U);
        bits.push_back(LLVMIsUndef(value) != 0 ? words().any(piece) : Word::known(0, piece));
      }
    } else if (LLVMIsAFunction(value) != nullptr) {
      // xsimd calls NEON's intrinsics through pointers.
      bits = {address(next_global_)};
      functions_[std::exchange(next_global_, next_global_ + 64)] = value;
    } else {
      for (unsigned i = 0, done = 0; LLVMGetAggregateElement(value, i) != nullptr; ++i) {
        LLVMTypeRef member = type;
        const auto start = static_cast<unsigned>(8 * layout_.enter(member, i));
        if (lanes_of(type) == 1 && start != done) throw Unproved("a constant has padding");
        append(bits, constant(LLVMGetAggregateElement(value, i)), 0, layout_.bits_of(member));
        done += layout_.bits_of(member);
      }
    }
    return bits;
  }

  Bits* slot(LLVMValueRef value) {
    const auto [entry, is_new] = values_.try_emplace(value);
    Bits* const bits = &entry->second;
    if (is_new && LLVMIsAConstant(value) != nullptr) *bits = constant(value);
    return bits;
  }

  Instruction decode(LLVMValueRef source, LLVMOpcode opcode, Bits* result) {
    const auto count =
        opcode == LLVMCall ? LLVMGetNumArgOperands(source) : static_cast<unsigned>(LLVMGetNumOperands(source));
    std::vector<const Bits*> operands;
    for (unsigned i = 0; i < count; ++i) operands.push_back(slot(LLVMGetOperand(source, i)));
    return layout_.decode(source, opcode, std::move(operands), result);
  }

  std::vector<Instruction>& instructions_of(LLVMBasicBlockRef block) {
    const auto [entry, is_new] = blocks_.try_emplace(block);
    for (LLVMValueRef each = LLVMGetFirstInstruction(block); is_new && each != nullptr;
         each = LLVMGetNextInstruction(each)) {
      entry->second.push_back(decode(each, LLVMGetInstructionOpcode(each), slot(each)));
    }
    return entry->second;
  }

  Bits call(LLVMValueRef function, const std::vector<const Bits*>& arguments) {
    const std::uint64_t frame = run_->memory.end();
    const unsigned by_value = LLVMGetEnumAttributeKindForName("byval", 5);
    for (unsigned i = 0; i < arguments.size(); ++i) {
      Bits& parameter = *slot(LLVMGetParam(function, i)) = *arguments[i];
      if (LLVMAttributeRef copied = LLVMGetEnumAttributeAtIndex(function, i + 1, by_value); copied != nullptr) {
        const std::uint64_t bytes = layout_.bytes_of(LLVMGetTypeAttributeValue(copied));
        parameter = {address(run_->memory.allocate(bytes, 64))};
        run_->memory.copy(parameter[0].value, arguments[i]->front().public_value(), bytes);
      }
    }
    std::vector<Bits> incoming;
    LLVMBasicBlockRef previous = nullptr;
    for (LLVMBasicBlockRef block = LLVMGetEntryBasicBlock(function);;) {
      std::vector<Instruction>& code = instructions_of(block);
      // All of a block's phi nodes read their values before any of them writes.
      std::size_t at = 0;
      for (; code[at].opcode == LLVMPHI; ++at) {
        unsigned from = 0;
        while (LLVMGetIncomingBlock(code[at].source, from) != previous) ++from;
        if (at == incoming.size()) incoming.emplace_back();
        incoming[at] = *code[at].operands[from];
      }
      for (std::size_t i = 0; i < at; ++i) code[i].result->swap(incoming[i]);
      for (; at + 1 < code.size(); ++at) step(code[at]);

      const Instruction& last = code.back();
      run_->graph.origin = reinterpret_cast<std::uintptr_t>(last.source);
      if (last.opcode == LLVMRet) {
        run_->memory.release_from(frame);
        return last.operands.empty() ? Bits{} : *last.operands[0];
      }
      previous = std::exchange(block, LLVMGetSuccessor(last.source, successor(last)));
    }
  }

  [[nodiscard]] unsigned successor(const Instruction& jump) const {
    if (jump.opcode != LLVMBr && jump.opcode != LLVMSwitch) throw Unproved("the code stops");
    if (jump.operands.size() == 1) return 0;
    const std::uint64_t value = words().part(*jump.operands[0], 0, jump.operand_width).public_value();
    if (jump.opcode == LLVMBr) return value != 0 ? 0 : 1;
    for (unsigned i = 2; i < jump.operands.size(); i += 2) {
      if (jump.operands[i]->front().value == value) return i / 2;
    }
    return 0;
  }

  void step_call(Instruction& in) {
    LLVMValueRef callee = LLVMGetCalledValue(in.source);
    const bool is_assembly = LLVMIsAInlineAsm(callee) != nullptr;
    if (!is_assembly && LLVMIsAFunction(callee) == nullptr)
      callee = functions_.at(slot(callee)->front().public_value());
    if (!is_assembly && LLVMIsDeclaration(callee) == 0) {
      *in.result = call(callee, in.operands);
      return;
    }
    const std::string_view name = is_assembly ? name_of_assembly(text_of(LLVMGetInlineAsmAsmString, callee),
                                                                 text_of(LLVMGetInlineAsmConstraintString, callee))
                                              : text_of(LLVMGetValueName2, callee);
    const auto number = [&](std::size_t i) { return in.operands[i]->front().public_value(); };
    Bits& result = *in.result;
    result.clear();
    if (name == "barrier") {
      result = *in.operands.back();
    } else if (name == "any") {
      append_any(result, in);
    } else if (name.starts_with("llvm.lifetime.start")) {
      run_->memory.forget(number(1), number(0));
    } else if (name.starts_with("proof_")) {
      Bits arguments;
      for (const Bits* each : in.operands) arguments.push_back(each->front());
      result = {address(run_->call(name.substr(6), arguments))};
    } else if (name.starts_with("llvm.memcpy") || name.starts_with("llvm.memmove")) {
      run_->memory.copy(number(0), number(1), number(2));
    } else if (name.starts_with("llvm.memset")) {
      run_->memory.fill(number(0), in.operands[1]->front(), number(2));
    } else if (name.starts_with("llvm.arm.neon.vld1.")) {
      run_->memory.load(number(0), in.lanes * in.width / 8, result);
    } else if (name.starts_with("llvm.arm.neon.vst1.")) {
      run_->memory.store(number(0), *in.operands[1]);
    } else if (name.starts_with("llvm.expect")) {
      result = *in.operands[0];
    } else if (name.starts_with("llvm.is.constant")) {
      result = {Word::known(0, 1)};
    } else if (!has_no_effect(name)) {
      VectorCall vector_call{name, in.operands, in.lanes, in.width};
      if (is_assembly && LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(
                             in.source, static_cast<unsigned>(in.operands.size()) - 1))) == LLVMPointerTypeKind) {
        run_->memory.load(number(in.operands.size() - 1), in.lanes * in.width / 8, spare_);
        vector_call.arguments.back() = &spare_;
      }
      if (in.width == 0) throw Unproved("no meaning is known for " + std::string(name));
      for (unsigned i = 0; i < in.lanes; ++i) result.push_back(lane_of_call(words(), vector_call, i));
    }
  }

  void step(Instruction& in) {
    if (LLVMIsAConstantExpr(in.source) == nullptr) run_->graph.origin = reinterpret_cast<std::uintptr_t>(in.source);
    Bits& result = *in.result;
    const auto number = [&](std::size_t i) { return in.operands[i]->front().public_value(); };
    const auto offset = [&](std::size_t i) { return static_cast<unsigned>(in.numbers[i]); };
    const auto replace = [&](unsigned first, unsigned end) {
      append(result, *in.operands[0], 0, first);
      append(result, *in.operands[1], 0, end - first);
      append(result, *in.operands[0], end, no_end);
    };
    result.clear();
    switch (in.opcode) {
      case LLVMCall:
        return step_call(in);
      case LLVMAlloca:
        return result.push_back(address(run_->memory.allocate(
            number(0) * layout_.bytes_of(LLVMGetAllocatedType(in.source)), LLVMGetAlignment(in.source))));
      case LLVMLoad:
        if (in.lanes > 1 || in.width > 128) return run_->memory.load(number(0), in.lanes * in.width / 8, result);
        return result.push_back(words().resize(run_->memory.load(number(0), (in.width + 7) / 8 * 8), in.width));
      case LLVMStore:
        if (in.operand_width == 1 && in.operands[0]->size() == 1)
          return run_->memory.store(number(1), words().resize(in.operands[0]->front(), 8));
        return run_->memory.store(number(1), *in.operands[0]);
      case LLVMGetElementPtr: {
        std::int64_t distance = in.numbers[0];
        for (std::size_t i = 1; i < in.operands.size(); ++i)
          distance += in.numbers[i] * in.operands[i]->front().public_signed();
        return result.push_back(address(number(0) + static_cast<std::uint64_t>(distance)));
      }
      case LLVMFreeze:
        return append_any(result, in);  // It is only ever of an unwritten variable.
      case LLVMBitCast:
        if (in.lanes > 1) return append(result, *in.operands[0], 0, no_end);
        return result.push_back(words().part(*in.operands[0], 0, in.width));
      case LLVMExtractValue:
        return append(result, *in.operands[0], offset(0), offset(1));
      case LLVMInsertValue:
        return replace(offset(0), offset(1));
      case LLVMExtractElement:
        return result.push_back(words().part(*in.operands[0], static_cast<unsigned>(number(1)) * in.width, in.width));
      case LLVMInsertElement:
        return replace(static_cast<unsigned>(number(2)) * in.width, static_cast<unsigned>(number(2) + 1) * in.width);
      case LLVMShuffleVector:
        for (unsigned i = 1; i <= in.lanes; ++i) {
          const unsigned first = offset(i) % offset(0) * in.width;
          if (in.numbers[i] < 0) result.push_back(words().any(in.width));
          if (in.numbers[i] >= 0) append(result, *in.operands[offset(i) / offset(0)], first, first + in.width);
        }
        return;
      case LLVMSelect:
        if (lanes_of(LLVMTypeOf(LLVMGetOperand(in.source, 0))) == 1 && in.operands[0]->front().is_known()) {
          return append(result, *in.operands[number(0) != 0 ? 1 : 2], 0, no_end);
        }
        [[fallthrough]];
      default:
        for (unsigned i = 0; i < in.lanes; ++i) result.push_back(lane_of_operation(*run_, in, i));
    }
  }

  LLVMModuleRef module_;
  Layout layout_;
  Run* run_ = nullptr;
  std::unordered_map<LLVMValueRef, Bits> values_;
  std::unordered_map<LLVMBasicBlockRef, std::vector<Instruction>> blocks_;
  std::unordered_map<std::uint64_t, LLVMValueRef> functions_;  // by address
  std::uint64_t next_global_ = 0;
  Bits spare_;
};

}  // namespace

std::unique_ptr<Interpreter> read_ir(const std::string& path) { return std::make_unique<Ir>(path); }

}  // namespace prover
