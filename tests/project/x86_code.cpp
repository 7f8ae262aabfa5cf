// One public operation with the default tuning and nothing else, so that its disassembly shows what dispatch can reach.
#include <mpkara/rsa_verify.hpp>

using namespace mpkara;

Result<Uint<1024>> power(const RsaPublicKey<1024>& key, const Uint<1024>& x) { return key.raw_public(x); }
