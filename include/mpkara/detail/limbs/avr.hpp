// The loops over limbs that are worth assembly on the AVR, where compilers take three to five times the cycles.
// Each has a twin in plain C++, in the file that calls it. A mask is a byte of all ones or all zeros.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../base/avr.hpp"
#include "../base/config.hpp"
#include "../base/mask.hpp"
#include "../base/word.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

MPKARA_INLINE constexpr std::uint8_t byte_of(Mask<> mask) { return static_cast<std::uint8_t>(mask.word()); }

// What the second operand of a chain is.
enum class ChainOperand : std::uint8_t { plain, masked, masked_in_flash };

#if MPKARA_HAS_AVR

// r = a + b, or a - b. Returns the carry or the borrow. r may be a or b.
template <bool Subtract, ChainOperand B, class... Byte>
  requires(sizeof...(Byte) == (B == ChainOperand::plain ? 0 : 1))
MPKARA_AVR_ROUTINE std::uint8_t avr_chain(Limb* /*r*/, const Limb* /*a*/, const Limb* /*b*/, std::size_t /*size*/,
                                          Byte... /*mask*/) {
  __asm__ volatile("movw r26, r22\n movw r30, r20\n movw r22, r28\n movw r28, r24\n clc\n"  //
                   MPKARA_AVR_EACH_BYTE("r18", "r19", R"(
                     ld r0, X+
                     .if %[operand] == 2
                       lpm r24, Z+
                     .else
                       ld r24, Z+
                     .endif
                     .if %[operand]
                       and r24, r16
                     .endif
                     .if %[subtract]
                       sbc r0, r24
                     .else
                       adc r0, r24
                     .endif
                     st Y+, r0
                   )") "movw r28, r22\n clr r24\n rol r24\n clr r25\n ret"
                   :
                   : [subtract] "n"(int{Subtract}), [operand] "n"(static_cast<int>(B)));
}

// r += word. Returns the carry. `size` is at least 1.
MPKARA_AVR_ROUTINE inline std::uint8_t avr_add_word(Limb /*word*/, Limb* /*r*/, std::size_t /*size*/) {
  __asm__ volatile(R"(
    movw r30, r20
    subi r18, 1
    sbci r19, 0         ; which clears the carry
    .irp byte, r22, r23, r24, r25
      ld r0, Z
      adc r0, \byte
      st Z+, r0
    .endr
  )" MPKARA_AVR_EACH_BYTE("r18", "r19", "ld r0, Z\n adc r0, r1\n st Z+, r0") "clr r24\n rol r24\n clr r25\n ret");
}

// 1 if a is less than b, and else 0.
template <bool BInFlash = false>
MPKARA_AVR_ROUTINE std::uint8_t avr_less(const void* /*a*/, const void* /*b*/, std::size_t /*size*/) {
  __asm__ volatile("movw r26, r24\n movw r30, r22\n clc\n"  //
                   MPKARA_AVR_EACH_BYTE("r20", "r21", R"(
                     ld r0, X+
                     .if %0
                       lpm r24, Z+
                     .else
                       ld r24, Z+
                     .endif
                     cpc r0, r24
                   )") "clr r24\n rol r24\n clr r25\n ret"
                   :
                   : "n"(int{BInFlash}));
}

// r[0..size) = entry `index` of a table of up to 256 entries, each of `size` limbs. Every entry is read.
MPKARA_AVR_ROUTINE inline void avr_read_table(Limb* /*r*/, const void* /*table*/, std::size_t /*size*/,
                                              std::uint8_t /*entries*/, std::uint8_t /*index*/) {
  __asm__ volatile(MPKARA_AVR_ENTER("12") R"(
    movw r26, r24
    movw r24, r20       ; the limbs that are left
    .rept 2
      lsl r20           ; the bytes of an entry
      rol r21
    .endr
1:  clr r12             ; r15:r12 gather one limb
    clr r13
    movw r14, r12
    movw r30, r22
    clr r19             ; the entry
2:  mov r17, r19
    eor r17, r16
    subi r17, 1         ; borrows only at the wanted entry
    sbc r17, r17
    .irp byte, 0, 1, 2, 3
      ldd r0, Z+\byte
      and r0, r17
      or 12+\byte, r0
    .endr
    add r30, r20
    adc r31, r21
    inc r19
    cp r19, r18
    brne 2b
    .irp byte, r12, r13, r14, r15
      st X+, \byte
    .endr
    subi r22, -4
    sbci r23, -1
    sbiw r24, 1
    brne 1b
  )" MPKARA_AVR_RETURN("12"));
}

#else

template <bool Subtract, ChainOperand B, class... Byte>
std::uint8_t avr_chain(Limb* r, const Limb* a, const Limb* b, std::size_t size, Byte... mask);
std::uint8_t avr_add_word(Limb word, Limb* r, std::size_t size);
template <bool BInFlash = false>
std::uint8_t avr_less(const void* a, const void* b, std::size_t size);
void avr_read_table(Limb* r, const void* table, std::size_t size, std::uint8_t entries, std::uint8_t index);

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
