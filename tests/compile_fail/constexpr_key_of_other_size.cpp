// expect: Error::wrong_key_size
#include <mpkara/rsa_verify.hpp>

#include "support/pem_keys.hpp"

constexpr auto key = mpkara::RsaPublicKey<3072>::from_pem(mpkara::test::pem_2048).value();
