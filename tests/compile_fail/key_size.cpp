// expect: An RSA key has a multiple of 8 bits
#include <mpkara/rsa_verify.hpp>

const auto key = mpkara::RsaPublicKey<512>::from_pem("");
