// The libraries that mpkara is compared with. Each contender serves every width.
#pragma once

#include <string>
#include <vector>

#include "workload.hpp"

namespace mpkara::bench {

std::vector<Contender> gmp_contenders();
std::string gmp_description();

std::vector<Contender> openssl_contenders();
std::string openssl_description();

// Both are empty unless the build was given AWS-LC.
std::vector<Contender> aws_lc_contenders();
std::string aws_lc_description();

// For checking the results that GMP cannot.
Bytes openssl_sha256(const Bytes& message);
Bytes openssl_curve_point(Operation curve, const Bytes& scalar);
Bytes openssl_shared_secret(const Inputs& inputs);
bool openssl_accepts_key(const Bytes& der, std::size_t bits);

}  // namespace mpkara::bench
