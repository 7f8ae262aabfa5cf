#include "support/test_key.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "support/test_primes.hpp"

namespace mpkara::test {
namespace {

std::vector<Big> distinct_primes(std::initializer_list<std::size_t> prime_bits) {
  std::vector<Big> primes;
  for (const std::size_t bits : prime_bits) {
    const std::size_t before = primes.size();
    for (const std::string_view digits : test_primes) {
      const Big prime("0x" + std::string(digits));
      if (bit_length(prime) != bits || std::count(primes.begin(), primes.end(), prime) != 0) continue;
      primes.push_back(prime);
      break;
    }
    if (primes.size() == before) throw std::invalid_argument("No test prime of that length is left");
  }
  return primes;
}

}  // namespace

TestKey::TestKey(std::initializer_list<std::size_t> prime_bits, Big exponent)
    : TestKey(distinct_primes(prime_bits), std::move(exponent)) {}

TestKey::TestKey(std::vector<Big> factors, Big exponent) : n(1), e(std::move(exponent)), primes(std::move(factors)) {
  Big lambda = 1;
  for (const Big& prime : primes) {
    n *= prime;
    lambda *= (prime - 1) / common_divisor(lambda, prime - 1);
  }
  while (common_divisor(e, lambda) != 1) e += 2;
  d = inverse_modulo(e, lambda);
}

der::KeyNumbers TestKey::numbers() const {
  der::KeyNumbers key{bytes_of(n), bytes_of(e), bytes_of(d)};
  Big earlier = 1;
  for (std::size_t i = 0; i < primes.size(); ++i) {
    key.primes.push_back(bytes_of(primes[i]));
    key.exponents.push_back(bytes_of(d % (primes[i] - 1)));
    key.coefficients.push_back(
        bytes_of(i == 1 ? inverse_modulo(primes[1], primes[0]) : inverse_modulo(earlier, primes[i])));
    earlier *= primes[i];
  }
  return key;
}

Big TestKey::private_power(const Big& x) const {
  Big sum;
  for (const Big& prime : primes) {
    const Big others = n / prime;
    sum += power_modulo(x % prime, d % (prime - 1), prime) * others * inverse_modulo(others, prime);
  }
  return sum % n;
}

}  // namespace mpkara::test
