// Brings an Ice Lake copy of each function that mixed_flags.cpp uses for a key.
#include "mixed_flags.hpp"

#if !defined(__AVX512IFMA__) || defined(__OPTIMIZE__)
#error "This file must be built with -O0 -march=icelake-server."
#endif

mpkara::Result<Key> load_on_icelake(std::string_view pem) { return Key::from_pem(pem); }

bool works_on_icelake(const Key& key, std::string_view signature) { return works(key, signature); }
