// Erasing the stack that a call ran on, where the compiler may have left copies of secrets.
//
// How deep the call went is measured while it runs: each function that keeps numbers in its frame reports where that
// frame ends. The kernels below the last report are allowed for by leaf_stack_bytes. tests/matrix checks, in every
// build, that no secret is left any deeper.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "avr.hpp"
#include "config.hpp"
#include "timing_mode.hpp"
#include "word.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// The stack that arithmetic takes below the frame that holds its numbers, for saved and spilled registers. Thumb-1
// spills more, and so do the rows of a core that has none in assembly. Unoptimised or sanitized code keeps every
// temporary in memory. At -Og, which no macro shows, GCC keeps most vectors there.
// With the gap below, 1920 bytes make 2 KiB. For more, glibc's memset takes a string instruction that is slow to start.
#if !MPKARA_MICROCONTROLLER && !MPKARA_HAS_LARGE_FRAMES
inline constexpr std::size_t leaf_stack_bytes = sizeof(void*) == 8 || MPKARA_HAS_SIMD2 ? 1920 : 1024;
#elif !MPKARA_MICROCONTROLLER
inline constexpr std::size_t leaf_stack_bytes = 2048 * sizeof(void*);
#elif MPKARA_NARROW
inline constexpr std::size_t leaf_stack_bytes = MPKARA_HAS_LARGE_FRAMES ? 768 : 192;
#elif !MPKARA_HAS_LARGE_FRAMES && (MPKARA_HAS_UMAAL || MPKARA_HAS_ROW_BY_HALVES)
inline constexpr std::size_t leaf_stack_bytes = MPKARA_THUMB1 ? 384 : 256;
#elif !MPKARA_HAS_LARGE_FRAMES
inline constexpr std::size_t leaf_stack_bytes = 512;
#else
inline constexpr std::size_t leaf_stack_bytes = MPKARA_HAS_CARRIES ? 1024 : 2048;
#endif

// One more frame that holds no numbers, such as a level of Karatsuba. Only a microcontroller's allowance for a leaf is
// too tight to take those in as well.
#if MPKARA_NARROW && !MPKARA_HAS_LARGE_FRAMES
inline constexpr std::size_t level_stack_bytes = 32;
#else
inline constexpr std::size_t level_stack_bytes = is_microcontroller ? leaf_stack_bytes / 2 : 0;
#endif

// The stack of code that works on bytes: the hashes with their message schedules, and the parsers of key files.
#if MPKARA_NARROW
inline constexpr std::size_t byte_code_stack_bytes = MPKARA_HAS_LARGE_FRAMES ? 2048 : 1024;
#elif !MPKARA_HAS_LARGE_FRAMES
inline constexpr std::size_t byte_code_stack_bytes = 2048;
#else
inline constexpr std::size_t byte_code_stack_bytes = 4096;
#endif

// wipe_stack_down_to cannot reach the padding in its own frame. So work with secrets starts below a gap that is larger.
#if MPKARA_MICROCONTROLLER
inline constexpr std::size_t stack_gap_bytes = MPKARA_HAS_LARGE_FRAMES ? 128 : 16;
#else
inline constexpr std::size_t stack_gap_bytes = MPKARA_HAS_LARGE_FRAMES ? 512 : 128;
#endif

// Zeros a constant depth of stack, which saves a short call some nanoseconds. Each depth is a function of its own, so
// microcontrollers do without it where they can.
template <std::size_t Bytes>
MPKARA_NOINLINE MPKARA_UNINSTRUMENTED void wipe_stack() {
  unsigned char frames[Bytes];
  MPKARA_MEMSET(frames, 0, Bytes);
  MPKARA_KEEP_STORES(frames);
}

// wipe_stack_down_to(lowest) zeros the stack from the caller's frame down to an address.

#if defined(__AVR__)

// An interrupt may use the memory below the stack pointer meanwhile, which does no harm.
MPKARA_NOINLINE MPKARA_UNINSTRUMENTED inline void wipe_stack_down_to(std::uintptr_t lowest) {
  avr_clear_below_stack(lowest);
}

#elif !MPKARA_HAS_GNU

// Standard C++ has no frame whose size is chosen at run time. So this takes the next of a series of sizes, each at most
// a quarter above the last, from 1 KiB to 56 KiB on a microcontroller and to 1.75 MiB elsewhere.
constexpr std::size_t wiping_frame_bytes(std::size_t index) { return (4 + (index % 4)) << (8 + (index / 4)); }

template <std::size_t... Index>
void wipe_stack_at_least(std::size_t bytes, std::index_sequence<Index...> /*sizes*/) {
  static constexpr void (*wipers[])() = {wipe_stack<wiping_frame_bytes(Index)>...};
  std::size_t index = 0;
  while (index + 1 < sizeof...(Index) && wiping_frame_bytes(index) < bytes) ++index;
  hidden_function(wipers[index])();
}

inline void wipe_stack_down_to(std::uintptr_t lowest) {
  wipe_stack_at_least(MPKARA_FRAME_ADDRESS() + stack_gap_bytes - lowest,
                      std::make_index_sequence<(is_microcontroller ? 24 : 44)>{});
}

#else

MPKARA_BEGIN_GROWING_FRAME

MPKARA_NOINLINE MPKARA_UNINSTRUMENTED inline void wipe_stack_down_to(std::uintptr_t lowest) {
  std::size_t bytes = (MPKARA_FRAME_ADDRESS() - lowest) / 8 * 8;
  if constexpr (is_microcontroller) {
    // A small C library's memset saves registers, which may hold the caller's secrets, below what it wipes.
    auto* word = static_cast<volatile std::uint32_t*>(MPKARA_GROW_FRAME(bytes));
    for (const auto* const end = word + (bytes / 4); word != end; word += 2) {
      word[0] = 0;
      word[1] = 0;
    }
  } else {
    // Under -fsplit-stack, the address can lie in another piece of memory altogether.
    if (bytes > LongSize{1} << 27U) bytes = leaf_stack_bytes;
    void* const frames = MPKARA_GROW_FRAME(bytes);
    MPKARA_MEMSET(frames, 0, bytes);
    MPKARA_KEEP_STORES(frames);
  }
}

MPKARA_END_GROWING_FRAME

#endif

// Wipes the stack below its owner's frame when its scope ends, by a return or by an exception.
class StackWiper {
 public:
  // At least so many bytes are wiped. The constructor and the destructor are always inlined, so that they count from
  // the owner's frame.
  MPKARA_ALWAYS_INLINE constexpr explicit StackWiper(std::size_t bytes) {
    if (!std::is_constant_evaluated()) cover(stack_gap_bytes + bytes);
  }

  MPKARA_ALWAYS_INLINE constexpr ~StackWiper() {
    if (!std::is_constant_evaluated()) wipe_stack_down_to(lowest_);
  }

  StackWiper(const StackWiper&) = delete;
  StackWiper& operator=(const StackWiper&) = delete;

  // Extends the wipe to the caller's whole frame, and so many bytes below it. This function's own frame starts where
  // the caller's ends, which is why it is never inlined.
  MPKARA_NOINLINE MPKARA_UNINSTRUMENTED void cover(std::size_t bytes) {
    const std::uintptr_t end = MPKARA_FRAME_ADDRESS() - bytes;
    if (end < lowest_) lowest_ = end;
  }

 private:
  std::uintptr_t lowest_ = ~std::uintptr_t{0};
};

template <std::size_t Bytes>
struct FixedStackWiper {
  MPKARA_ALWAYS_INLINE constexpr ~FixedStackWiper() {
    if (!std::is_constant_evaluated()) MPKARA_OUT_OF_LINE(wipe_stack<stack_gap_bytes + Bytes>)();
  }
};

// Under -pg, each function starts by saving these on the stack, where the wipe may not reach or may be over.
MPKARA_ALWAYS_INLINE MPKARA_UNINSTRUMENTED inline void clear_scratch_registers() {
#if MPKARA_HAS_GNU && defined(__x86_64__)
  __asm__ volatile(
      MPKARA_ATT(".irp name, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d\n xor %%\\name, %%\\name\n .endr")
      :
      :
      : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "cc");
#endif
}

struct StackGap {
  MPKARA_ALWAYS_INLINE MPKARA_UNINSTRUMENTED constexpr ~StackGap() {
    if (MPKARA_IS_CONSTANT_EVALUATED()) return;
    MPKARA_KEEP_STORES(words);
    clear_scratch_registers();
  }

  std::uint32_t words[stack_gap_bytes / 4];
};

template <class Work, class... Arguments>
MPKARA_NOINLINE MPKARA_COLD constexpr auto run_in_own_frame(const Work& work, Arguments... arguments) {
  return work(arguments...);
}

// Whatever `work` spills then lies far enough below the caller's frame for a StackWiper to reach it.
template <class Work, class... Arguments>
MPKARA_NOINLINE MPKARA_UNINSTRUMENTED constexpr auto run_below_gap(const Work& work, Arguments... arguments) {
  StackGap gap;  // NOLINT(misc-const-correctness): a constant would need a value
  return MPKARA_OUT_OF_LINE(run_in_own_frame<Work, Arguments...>)(work, arguments...);
}

// For short work whose depth is known beforehand: runs it in the CPU's steady mode, and then wipes the Bytes of stack
// that it ran on.
template <std::size_t Bytes = leaf_stack_bytes, Multipliers M = Multipliers::any, class Work>
constexpr auto with_stack_wiped(const Work& work) {
  if constexpr (is_microcontroller) {
    StackWiper wiper(Bytes);  // NOLINT(misc-const-correctness): cover writes to it
    return MPKARA_OUT_OF_LINE(run_below_gap<Work>)(work);
  } else {
    const FixedStackWiper<Bytes> wiper;
    [[maybe_unused]] const SteadyTiming<M> steady;
    return MPKARA_OUT_OF_LINE(run_below_gap<Work>)(work);
  }
}

}  // namespace mpkara::detail::inline MPKARA_ABI
