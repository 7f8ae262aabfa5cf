// What generate gives, for the schemes whose keys are plain bytes.
#pragma once

#include "config.hpp"

namespace mpkara::detail::held {  // see buffer.hpp

template <class PrivateKey, class PublicKey>
struct KeyPair {
  PrivateKey private_key;
  PublicKey public_key{};

  // Written out, so that their names carry the tag.
  MPKARA_API KeyPair() = default;
  MPKARA_API KeyPair(const KeyPair&) = default;
  MPKARA_API KeyPair& operator=(const KeyPair&) = default;
  MPKARA_API ~KeyPair() = default;
};

}  // namespace mpkara::detail::held
