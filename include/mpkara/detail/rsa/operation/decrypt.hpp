// Decrypting (RFC 8017, section 7) with any padding, by a PlainOperation or a BlindedOperation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../../../result.hpp"
#include "../../../tuning.hpp"
#include "../../base/access.hpp"
#include "../../base/buffer.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/call.hpp"
#include "../../base/config.hpp"
#include "../../base/mask.hpp"
#include "../../base/stack.hpp"
#include "../../base/wipe.hpp"
#include "../../base/word.hpp"
#include "../../limbs/bytes.hpp"
#include "../../limbs/copy.hpp"
#include "../../plan/choose.hpp"
#include "../key/key_shape.hpp"
#include "../key/private_key.hpp"
#include "../padding/encryption_encoding.hpp"
#include "private_operation.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Moves the last `length` bytes to the front, and zeros the rest. No address depends on the length.
inline void move_to_front(std::span<std::uint8_t> bytes, Limb length) {
  const Limb distance = static_cast<Limb>(bytes.size()) - length;
  for (std::size_t step = 1; step <= bytes.size(); step *= 2) {
    const Mask<> moves = ~Mask<>::is_zero(distance & static_cast<Limb>(step));
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      bytes[i] = static_cast<std::uint8_t>(moves.select(i + step < bytes.size() ? bytes[i + step] : 0, bytes[i]));
    }
  }
}

// m is the ciphertext's private power, and is destroyed. Out of line, so that the hashes' states are not on the stack
// during the exponentiation.
template <std::size_t Bits, EncryptionScheme Scheme, Call C>
MPKARA_NOINLINE MPKARA_COLD Error decode_message(C call, SecretBuffer<std::uint8_t, Bits / 8>& plaintext, Limb* m,
                                                 const PrivateKeyData<Bits>& key, const Scheme& scheme,
                                                 ByteView ciphertext) {
  using Encoding = EncryptionEncoding<Scheme>;
  constexpr std::size_t N = limbs_for<Bits>;
  call.cover_stack(byte_code_stack_bytes);
  const std::span<std::uint8_t> block(Access::elements(plaintext), Bits / 8);
  limbs_to_bytes(block.data(), block.size(), m);
  DecryptionContext<C> context{ciphertext, {}, call};
  if constexpr (Encoding::needs_d) {
    copy<N>(m, key.d);
    context.d = flip_bytes(m, N).last(Bits / 8);
  }
  Limb length = 0;
  const Mask<> valid = Encoding::decode(scheme, block, context, length);
  move_to_front(block, length);
  if (!declassify<Reveal::padding_verdict>(valid)) return Error::decryption_failed;
  Access::resize(plaintext, static_cast<std::size_t>(declassify<Reveal::message_length>(length)));
  return Error::none;
}

template <Tuning T, std::size_t Bits, EncryptionScheme Scheme>
Error decrypt_message(SecretBuffer<std::uint8_t, Bits / 8>& plaintext, const auto& operation, const Scheme& scheme,
                      ByteView ciphertext) {
  constexpr std::size_t N = limbs_for<Bits>;
  return secret_call<T>([&](Call auto call) MPKARA_INLINE_LAMBDA {
    const Error refusal =
        check_for_encryption(shape_of(operation.key->public_part), EncryptionEncoding<Scheme>::overhead);
    if (refusal != Error::none) return refusal;
    if (ciphertext.size() != Bits / 8) return Error::wrong_ciphertext_length;
    Limb c[N];
    limbs_from_bytes(c, N, ciphertext);
    Secret<Limb[N]> m;
    const Error error = choose_and_apply<T, Bits>(call, operation, m.value, c);
    return error != Error::none ? error : decode_message(call, plaintext, m.value, *operation.key, scheme, ciphertext);
  });
}

}  // namespace mpkara::detail::inline MPKARA_ABI
