// Masked table reads on AVX2, which take a third of the instructions that SSE2 does.
#pragma once

#include <cstddef>

#include "../../base/config.hpp"
#include "../../base/cpu.hpp"
#include "../../base/word.hpp"
#include "../../limbs/table.hpp"
#include "../lanes/x86_registers.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_X86_64

// A Reader of limbs/table.hpp. It counts down from the index, and so is at -1 just after the wanted entry.
struct Avx2Reader {
  using Vector MPKARA_VECTOR_OF(32) = Limb;
  using InMemory MPKARA_VECTOR_OF(32) MPKARA_ALIGNED_TO(sizeof(Limb)) MPKARA_MAY_ALIAS = Limb;
  static constexpr std::size_t words = 4;

  Vector distance;

  // The barrier stops the compiler from turning the mask's use into a masked load, which might not touch the memory.
  MPKARA_TARGET("avx2") void next_mask(Vector& mask) {
    distance += ~Limb{0};
    mask = reinterpret_cast<Vector>(distance == ~Limb{0});
#if !MPKARA_MEMORY_SANITIZER
    MPKARA_HIDE("x", mask);
#endif
  }

  MPKARA_INLINE static void gather(Vector& sum, const Limb* p, const Vector& mask) {
    sum |= *reinterpret_cast<const InMemory*>(p) & mask;
  }

  MPKARA_INLINE static void store(Limb* p, const Vector& sum) { *reinterpret_cast<InMemory*>(p) = sum; }
};

// In equal pieces of up to eight vectors.
template <std::size_t N>
MPKARA_TARGET("avx2")
MPKARA_NOINLINE void read_table_on_avx2(Limb* r, const void* table, std::size_t entries, Limb index) {
  constexpr std::size_t vectors = N / Avx2Reader::words;
  const Avx2Reader reader{{index, index, index, index}};
  read_table<divide_up(vectors, divide_up(vectors, 8))>(r, N, EvenlySpaced<Limb>{table, N}, entries, reader);
  wipe_avx_registers();
}

// Nearly every CPU with ADX has AVX2, but a virtual machine or an operating system can switch it off.
class Avx2Tables {
 public:
  explicit Avx2Tables(Cpu cpu) : has_avx2_(cpu.has(feature::avx2)) {}

  template <std::size_t N, class Entry>
  MPKARA_INLINE void read(Limb* r, const Entry* table, std::size_t entries, Limb index) const {
    if constexpr (N % Avx2Reader::words == 0) {
      if (has_avx2_) return read_table_on_avx2<N>(r, table, entries, index);
    }
    read_entry<N>(r, table, entries, index);
  }

 private:
  bool has_avx2_;
};

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
