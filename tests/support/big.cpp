#include "support/big.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <iterator>
#include <ostream>
#include <utility>

namespace mpkara::test {

using Number = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Big::Value {
  Number number;
};

namespace {

const Number& in(const Big& a) { return a.value().number; }
Big out(Number number) { return Big(Big::Value{std::move(number)}); }

}  // namespace

Big::Big(Value value) noexcept : value_(new Value(std::move(value))) {}
Big::Big() noexcept : Big(Value{}) {}
Big::Big(std::int64_t value) noexcept : Big(Value{value}) {}
Big::Big(std::uint64_t value) noexcept : Big(Value{value}) {}
Big::Big(const std::string& digits) noexcept : Big(Value{Number(digits)}) {}
Big::Big(const Big& other) noexcept : Big(other.value()) {}
Big::~Big() { delete value_; }

Big& Big::operator=(const Big& other) noexcept {
  *value_ = other.value();
  return *this;
}

std::string Big::to_hex() const noexcept { return in(*this).str(0, std::ios::hex | std::ios::uppercase); }
std::uint64_t Big::low_word() const noexcept { return static_cast<std::uint64_t>(in(*this) & ~std::uint64_t{0}); }

Big operator+(const Big& a, const Big& b) noexcept { return out(in(a) + in(b)); }
Big operator-(const Big& a, const Big& b) noexcept { return out(in(a)-in(b)); }
Big operator*(const Big& a, const Big& b) noexcept { return out(in(a)*in(b)); }
Big operator/(const Big& a, const Big& b) noexcept { return out(in(a) / in(b)); }
Big operator%(const Big& a, const Big& b) noexcept { return out(in(a) % in(b)); }
Big operator&(const Big& a, const Big& b) noexcept { return out(in(a)&in(b)); }
Big operator|(const Big& a, const Big& b) noexcept { return out(in(a) | in(b)); }
Big operator^(const Big& a, const Big& b) noexcept { return out(in(a) ^ in(b)); }
Big operator<<(const Big& a, std::size_t bits) noexcept { return out(in(a) << bits); }
Big operator>>(const Big& a, std::size_t bits) noexcept { return out(in(a) >> bits); }
bool operator==(const Big& a, const Big& b) noexcept { return in(a) == in(b); }
std::strong_ordering operator<=>(const Big& a, const Big& b) noexcept { return in(a).compare(in(b)) <=> 0; }
std::ostream& operator<<(std::ostream& stream, const Big& a) { return stream << in(a); }

Big big_from_bytes(std::span<const std::uint8_t> bytes) noexcept {
  Number number;
  if (!bytes.empty()) import_bits(number, bytes.begin(), bytes.end(), 8);
  return out(std::move(number));
}

Bytes bytes_of(const Big& value, std::size_t size) noexcept {
  Bytes bytes;
  export_bits(in(value), std::back_inserter(bytes), 8);
  if (bytes.size() < size) bytes.insert(bytes.begin(), size - bytes.size(), 0);
  return bytes;
}

Big power_of_two(std::size_t exponent) noexcept { return Big(1) << exponent; }

std::size_t bit_length(const Big& value) noexcept { return in(value) == 0 ? 0 : msb(in(value)) + 1; }

Big power_modulo(const Big& base, const Big& exponent, const Big& modulus) noexcept {
  Big power = 1;
  for (std::size_t bit = bit_length(exponent); bit-- > 0;) {
    power = power * power % modulus;
    if (bit_test(in(exponent), static_cast<unsigned>(bit))) power = power * base % modulus;
  }
  return power;
}

Big inverse_modulo(const Big& value, const Big& modulus) noexcept {
  Big a = value % modulus;
  Big b = modulus;
  Big u = 1;
  Big v = 0;
  while (a != 0) {
    const Big quotient = b / a;
    b = std::exchange(a, b - (quotient * a));
    v = std::exchange(u, v - (quotient * u));
  }
  return b == 1 ? (v + modulus) % modulus : Big(0);
}

Big common_divisor(const Big& a, const Big& b) noexcept { return out(gcd(in(a), in(b))); }

}  // namespace mpkara::test
