// The signature and encryption schemes. These types are public; rsa_verify.hpp and rsa.hpp provide them.
#pragma once

#include "../hash/concept.hpp"

namespace mpkara {

/// RSASSA-PKCS1-v1_5 signatures. They are deterministic, and need a hash that has an `oid`.
template <HashFunction Hash>
struct Pkcs1v15 {};

}  // namespace mpkara
