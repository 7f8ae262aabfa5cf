#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <mpkara/integer.hpp>
#include <numeric>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include "support/catch.hpp"
#include "support/oracle.hpp"
#include "support/traps.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using namespace literals;

// Carry-heavy numbers of every length, and the smallest ones.
std::vector<Big> of_any_length(std::size_t bits, std::uint64_t seed) {
  Operands operands(seed);
  std::vector<Big> values = operands.mixed(bits, 3);
  for (std::size_t length = 1; length < bits; length += 1 + (bits / 9)) {
    values.push_back(operands.carry_heavy(bits) >> (bits - length));
    values.push_back(power_of_two(length));
    values.push_back((operands.random(bits) >> length) << length);
  }
  values.insert(values.end(), {2, 3});
  return values;
}

Big wrap(const Big& value, std::size_t bits) {
  return ((value % power_of_two(bits)) + power_of_two(bits)) % power_of_two(bits);
}

TEST_CASE("gcd and lcm take a Uint where the standard's are in scope too") {
  using std::gcd, std::lcm;
  STATIC_REQUIRE((gcd(4_uint, Uint<128>(6)) == 2 && gcd(4_uint, 6) == 2 && gcd(4, 6_uint) == 2 && gcd(4, 6) == 2));
  STATIC_REQUIRE((lcm(4_uint, Uint<128>(6)) == 12 && lcm(4_uint, 6) == 12 && lcm(4, 6_uint) == 12));
  const Uint<128> x = 84;
  CHECK((gcd(x, 90) == 6 && gcd(90, x) == 6 && lcm(x, 90) == 1260 && lcm(90, x) == 1260));
}

#if defined(__SIZEOF_INT128__)
TEST_CASE("a Uint is made from the whole of an __int128") {
  __extension__ constexpr auto wide = (static_cast<unsigned __int128>(5) << 99U) + 1;
  STATIC_REQUIRE(Uint<256>(wide) == (Uint<256>(5) << 99) + 1);
  STATIC_REQUIRE(Uint<100>(wide) == (Uint<100>(1) << 99) + 1);
  CHECK(big(Uint<256>(wide)) == (Big(5) << 99) + 1);
}
#endif

template <std::size_t Bits>
void check_operators() {
  const auto values = of_any_length(Bits, Bits);
  for (const Big& x : values) {
    const auto a = uint<Bits>(x);
    REQUIRE(big(-a) == wrap(0 - x, Bits));
    REQUIRE(big(~a) == power_of_two(Bits) - 1 - x);
    for (const Big& y : values) {
      CAPTURE(Bits, x, y);
      const auto b = uint<Bits>(y);
      REQUIRE(big(a * b) == wrap(x * y, Bits));
      REQUIRE((big(a & b) == (x & y) && big(a | b) == (x | y) && big(a ^ b) == (x ^ y)));
      if (y != 0) REQUIRE((big(a / b) == x / y && big(a % b) == x % y));
    }
    constexpr auto most = std::numeric_limits<std::int64_t>::max();
    for (const std::int64_t small :
         {std::int64_t{1}, std::int64_t{-1}, std::int64_t{10}, std::int64_t{-7}, most, -most - 1}) {
      CAPTURE(Bits, x, small);
      REQUIRE((big(a * small) == wrap(x * small, Bits) && a * small == small * a));
      REQUIRE((big(a / small) == wrap(x / small, Bits) && big(a % small) == x % small));
      REQUIRE((big(a & small) == (x & wrap(small, Bits)) && big(small ^ a) == (x ^ wrap(small, Bits))));
      if (x != 0) REQUIRE((big(small / a) == wrap(small / x, Bits) && big(small % a) == wrap(small % x, Bits)));
    }
  }
}

TEST_CASE("the operators wrap, and take a built-in integer as its value") {
  check_operators<64>();
  check_operators<65>();
  check_operators<200>();
}

TEST_CASE("each assignment does what its operator does, and ++ and -- wrap") {
  Uint<100> x = 90;
  CHECK(((x *= x) == 8100 && (x /= 7) == 1157 && (x %= Uint<100>(1000)) == 157));
  CHECK(((x &= 0xF0) == 0x90 && (x |= 3) == 0x93 && (x ^= x) == 0));
  CHECK((x-- == 0 && x == ~Uint<100>{} && ++x == 0 && x++ == 0 && --x == 0));
}

TEST_CASE("a zero divisor is an error for divide, and a trap for the operators") {
  CHECK(divide(Uint<64>(1), Uint<300>{}).error() == Error::division_by_zero);
  CHECK(traps([] { static_cast<void>(Uint<64>(1) / Uint<64>{}); }));
  CHECK(traps([] { static_cast<void>(Uint<64>(1) % 0); }));
  CHECK(traps([] { static_cast<void>(gcd(Uint<64>(1), -1)); }));
}

template <std::size_t A, std::size_t B>
void check_division() {
  for (const Big& y : of_any_length(B, 1)) {
    if (y == 0) continue;
    auto dividends = of_any_length(A, 2);
    // Just below a multiple of the divisor, an estimate is one too large, and then so are those after it.
    for (const Big& x : of_any_length(A, 3)) {
      const Big multiple = x / y * y;
      dividends.insert(dividends.end(), {multiple, multiple == 0 ? multiple : multiple - 1});
    }
    for (const Big& x : dividends) {
      const auto [quotient, remainder] = divide(uint<A>(x), uint<B>(y)).value();
      if (big(quotient) != x / y || big(remainder) != x % y) FAIL(x << " divided by " << y);
    }
  }
  SUCCEED();
}

TEST_CASE("divide takes any two widths, and divisors of any length") {
  check_division<64, 64>();
  check_division<100, 300>();
  check_division<448, 64>();
  check_division<640, 321>();
  check_division<4096, 2048>();
}

TEST_CASE("widen keeps the value, and narrow refuses one that does not fit") {
  const auto largest = ~Uint<100>{};
  CHECK(big(widen<129>(largest)) == power_of_two(100) - 1);
  CHECK(narrow<100>(widen<300>(largest)).value() == largest);
  CHECK(narrow<300>(largest).value() == widen<300>(largest));
  for (const std::size_t bit : {100U, 127U, 128U, 299U})
    CHECK(narrow<100>(Uint<300>(1) << bit).error() == Error::value_too_large);
  CHECK(to_uint64(largest >> 36).value() == ~std::uint64_t{0});
  CHECK(to_uint64(Uint<100>(0x0123456789ABCDEF)).value() == 0x0123456789ABCDEF);
  CHECK(to_uint64(largest >> 35).error() == Error::value_too_large);
}

template <std::size_t Bits>
void check_one_number() {
  for (const Big& x : of_any_length(Bits, 4)) {
    CAPTURE(Bits, x);
    const auto a = uint<Bits>(x);
    std::size_t ones = 0;
    std::size_t zeros = Bits;
    for (std::size_t i = Bits + 70; i-- > 0;) {
      const bool is_set = ((x >> i) & 1) == 1;
      if (test_bit(a, i) != is_set) FAIL("bit " << i);
      if (is_set) ++ones, zeros = i;
    }
    REQUIRE((mpkara::bit_length(a) == bit_length(x) && count_ones(a) == ones && trailing_zeros(a) == zeros));

    const Big root = big(isqrt(a));
    REQUIRE((root * root <= x && x < (root + 1) * (root + 1)));
    REQUIRE(big(isqrt(uint<Bits>(root * root))) == root);
    if (root != 0) REQUIRE(big(isqrt(uint<Bits>((root * root) - 1))) == root - 1);

    const std::string text(to_decimal(a));
    REQUIRE((Big(text) == x && (text == "0" || text[0] != '0') && to_decimal(a).data()[text.size()] == '\0'));
    REQUIRE(from_decimal<Bits>(text).value() == a);
  }
}

TEST_CASE("bit counts, square roots and decimal text agree with the oracle") {
  check_one_number<64>();
  check_one_number<97>();
  check_one_number<192>();
  check_one_number<1100>();
}

TEST_CASE("decimal text that is bad, too long or too large gets an error that says which") {
  CHECK(from_decimal<64>("18446744073709551615").value() == ~std::uint64_t{0});
  CHECK(from_decimal<64>(std::string(100000, '0') + "42").value() == 42);
  for (const char* text : {"18446744073709551616", "99999999999999999999"})
    CHECK(from_decimal<64>(text).error() == Error::value_too_large);
  CHECK(from_decimal<65>("36893488147419103232").error() == Error::value_too_large);
  CHECK(from_decimal<64>("100000000000000000000").error() == Error::decimal_too_long);
  CHECK(from_decimal<16384>(std::string(4'000'000, '7')).error() == Error::decimal_too_long);
  for (const char* text : {"", "-1", "+1", " 1", "1\n", "0x10", "1.0", "/", ":", "x00000000000000000000000001"}) {
    CHECK(from_decimal<64>(text).error() == Error::invalid_decimal);
  }
}

template <std::size_t A, std::size_t M>
void check_modular(std::size_t step) {
  const auto numbers = of_any_length(A, 5);
  std::size_t turn = 0;
  for (const Big& y : of_any_length(M, 6)) {
    const auto m = uint<M>(y);
    for (const Big& x : numbers) {
      if (++turn % step != 0) continue;
      CAPTURE(A, M, x, y);
      const auto a = uint<A>(x);
      const Big common = common_divisor(x, y);
      REQUIRE(big(gcd(a, m)) == common);
      REQUIRE(big(lcm(a, m)) == (common == 0 ? common : x * y / common));
      const Big& z = numbers[turn % 11];
      const auto inverse = inverse_mod(a, m);
      const auto product = mul_mod(a, uint<A>(z), m);
      const auto power = pow_mod(a, uint<A>(z), m);
      if (y < 2) {
        for (const Error error : {inverse.error(), product.error(), power.error()})
          REQUIRE(error == Error::invalid_modulus);
        continue;
      }
      REQUIRE(big(*product) == x * z % y);
      REQUIRE(big(*power) == power_modulo(x, z, y));
      REQUIRE(inverse.error() == (common == 1 ? Error::none : Error::not_invertible));
      if (inverse) REQUIRE((big(*inverse) < y && big(*inverse) * x % y == 1));
    }
  }
}

TEST_CASE("gcd, lcm, inverses, products and powers agree with the oracle, for even moduli too") {
  check_modular<64, 64>(1);
  check_modular<200, 200>(1);
  check_modular<300, 100>(3);
  check_modular<70, 1100>(7);
}

TEST_CASE("the widest integers divide, invert and convert") {
  Operands operands(7);
  const Big x = operands.random(16384) | 1;
  const Big y = power_of_two(9001);
  const auto a = uint<16384>(x);
  CHECK(big(inverse_mod(a, uint<16384>(y)).value()) * x % y == 1);
  CHECK(big(a % uint<16384>(y + 1)) == x % (y + 1));
  CHECK(from_decimal<16384>(to_decimal(a)).value() == a);
  CHECK(big(isqrt(uint<16384>((x >> 8192) * (x >> 8192)))) == x >> 8192);
}

// No operands are known that take a cofactor to the edge of its range, so this starts one there.
TEST_CASE("divsteps lift a cofactor from the lowest value that their bound allows") {
  using detail::Limb;
  const Limb m = 101;
  Limb f = m, g = 0, d = 1 - (2 * m), e = 0;
  detail::SignedPair cofactors{{&d, &e}, {~Limb{0}, 0}};
  detail::run_divsteps(detail::PublicCall<>{}, &f, &g, 1, &cofactors, &m);
  CHECK((f == m && d == 1 && cofactors.top[0] == 0));
}

TEST_CASE("a residue has an inverse, a negative and powers") {
  const Big n = Big(15) * ((Operands(8).random(296)) | 1);
  const auto ring = Montgomery<300>::create(uint<300>(n)).value();
  CHECK((big(ring.modulus()) == n && ring.to_uint(ring.one()) == 1));
  for (const Big& x : of_any_length(300, 9)) {
    CAPTURE(x);
    const auto a = ring.to_residue(uint<300>(x));
    REQUIRE(big(ring.to_uint(ring.negate(a))) == (n - (x % n)) % n);
    REQUIRE(big(ring.to_uint(ring.pow(a, uint<300>(x)))) == power_modulo(x, x, n));
    REQUIRE(ring.equal(ring.pow_vartime(a, 3), ring.mul(a, ring.sqr(a))));
    REQUIRE_FALSE(ring.equal(a, ring.add(a, ring.one())));
    const auto inverse = ring.inverse(a);
    REQUIRE(inverse.error() == (common_divisor(x, n) == 1 ? Error::none : Error::not_invertible));
    if (inverse) REQUIRE(ring.equal(ring.mul(a, *inverse), ring.one()));
  }
  CHECK(ring.pow({}, 0) == 1);
}

TEST_CASE("a literal has the narrowest width that holds it, and all of it works in constant evaluation") {
  STATIC_REQUIRE(std::is_same_v<decltype(0_uint), Uint<64>>);
  STATIC_REQUIRE(std::is_same_v<decltype(18446744073709551615_uint), Uint<64>>);
  STATIC_REQUIRE(std::is_same_v<decltype(0x0000'FFFF'FFFF'FFFF'FFFF_uint), Uint<64>>);
  STATIC_REQUIRE(18'446'744'073'709'551'616_uint == Uint<128>(1) << 64);
  STATIC_REQUIRE((0XaB'Cd_uint == 0xABCD && 0b101_uint == 5 && 017_uint == 15));
  STATIC_REQUIRE(07'000'000'000'000'000'000'000_uint == Uint<128>(7) << 63);

  constexpr auto p = 0xFFFFFFFF'00000001'00000000'00000000'00000000'FFFFFFFF'FFFFFFFF'FFFFFFFF_uint;
  STATIC_REQUIRE(inverse_mod(2, p).value() == (p / 2) + 1);
  STATIC_REQUIRE(pow_mod(3, 1000, 1'000'000_uint).value() == 220001);
  STATIC_REQUIRE(mul_mod(p - 1, p - 1, p).value() == 1);
  STATIC_REQUIRE((gcd(p - 1, 60) == 30 && lcm(4_uint, 6) == 12 && (isqrt(p) >> 96) == 0xFFFFFFFF));
  STATIC_REQUIRE((divide(p, 10)->remainder == 1 && p * -1 == -p && count_ones(p) == 129 && test_bit(p, 192)));
  STATIC_REQUIRE((to_decimal(1234_uint) == "1234" && from_decimal<64>("x").value_or(7) == 7));
  STATIC_REQUIRE(Montgomery<64>::create(7)->inverse({}).error() == Error::not_invertible);
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
