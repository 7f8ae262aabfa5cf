#include <algorithm>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <mpkara/montgomery.hpp>
#include <mpkara/uint.hpp>
#include <string>
#include <string_view>
#include <type_traits>

#include "support/catch.hpp"
#include "support/oracle.hpp"
#include "support/traps.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

static_assert(std::is_trivially_copyable_v<Uint<521>>);
static_assert(Uint<128>{} == 0);
static_assert(Uint<128>::from_hex("1ffffffffffffffff").value() + 1 == Uint<128>(2) << 64);
static_assert(mul(Uint<64>(~0ULL), Uint<64>(~0ULL)).to_hex() == "fffffffffffffffe0000000000000001");
static_assert(Uint<64>(1).to_hex() != Uint<64>(2).to_hex());
static_assert(sqr<Tuning{.sqr_depth = 2}>(Uint<256>(3) << 200) == Uint<512>(9) << 400);
static_assert(Uint<64>(0x0102).to_bytes()[6] == 1 && Uint<64>(0x0102).to_bytes(std::endian::little)[0] == 2);

template <std::size_t Bits>
void check_operators() {
  const Big wrap = power_of_two(Bits);
  const auto values = Operands(Bits).mixed(Bits, 2);
  for (const Big& a : values) {
    const auto x = uint<Bits>(a);
    for (const Big& b : values) {
      const auto y = uint<Bits>(b);
      REQUIRE(big(x + y) == (a + b) % wrap);
      REQUIRE(big(x - y) == (a + wrap - b) % wrap);
      REQUIRE(((x == y) == (a == b) && (x != y) == (a != b) && (x < y) == (a < b) && (x > y) == (a > b)));
      REQUIRE(((x <= y) == (a <= b) && (x >= y) == (a >= b) && (x <=> y) == (a <=> b)));
    }
    for (const std::size_t distance : std::initializer_list<std::size_t>{0, 1, 31, 32, 33, 64, 65, Bits - 1, Bits}) {
      REQUIRE(big(x << distance) == (a << distance) % wrap);
      REQUIRE(big(x >> distance) == a >> distance);
    }
    REQUIRE(big(x << SIZE_MAX) + big(x >> SIZE_MAX) == 0);
  }
}

TEST_CASE("sums, differences, shifts and comparisons agree with the oracle") {
  check_operators<64>();
  check_operators<65>();
  check_operators<224>();
  check_operators<521>();
  check_operators<2240>();
  check_operators<16384>();
}

TEST_CASE("bytes round-trip in both orders, with any number of leading zeros") {
  const Big value = Operands(1).random(521) | power_of_two(520);
  for (const std::size_t size : {66U, 67U, 72U, 73U, 500U}) {
    Bytes bytes = bytes_of(value, size);
    CHECK(big(Uint<521>::from_bytes(bytes).value()) == value);
    std::reverse(bytes.begin(), bytes.end());
    const auto number = Uint<521>::from_bytes(bytes, std::endian::little).value();
    CHECK(big(number) == value);
    const auto little = number.to_bytes(std::endian::little);
    CHECK(std::equal(little.begin(), little.end(), bytes.begin()));
  }
  CHECK(big(Uint<64>::from_bytes(std::initializer_list<std::uint8_t>{1, 2}).value()) == 258);
  CHECK(big(Uint<64>::from_bytes(Bytes{}).value()) == 0);
  CHECK(big(Uint<64>::from_bytes(std::string_view("\x01\xff")).value()) == 511);
}

TEST_CASE("a value that does not fit is refused") {
  for (const std::size_t bit : {521U, 527U, 528U, 543U, 544U, 575U, 576U, 4000U}) {
    Bytes bytes = bytes_of(power_of_two(bit));
    CHECK(Uint<521>::from_bytes(bytes).error() == Error::value_too_large);
    std::reverse(bytes.begin(), bytes.end());
    CHECK(Uint<521>::from_bytes(bytes, std::endian::little).error() == Error::value_too_large);
    CHECK(Uint<521>::from_hex(power_of_two(bit).to_hex()).error() == Error::value_too_large);
  }
}

TEST_CASE("hexadecimal text is read in either case and written at full width") {
  CHECK(std::string(Uint<70>::from_hex("0xAbCdEf0123456789f")->to_hex()) == "0abcdef0123456789f");
  CHECK(big(Uint<64>::from_hex(std::string(100, '0').append(1, '7')).value()) == 7);
  CHECK(big(Uint<64>::from_hex("0").value()) == 0);
  for (const char* text : {"", "0x", "-1", "1 ", "1x1"}) CHECK(Uint<64>::from_hex(text).error() == Error::invalid_hex);
  for (int code = 0; code < 256; ++code) {
    const char character = static_cast<char>(code);
    const bool is_digit = std::string_view("0123456789abcdefABCDEF").find(character) != std::string_view::npos;
    CHECK(static_cast<bool>(Uint<64>::from_hex({&character, 1})) == is_digit);
  }
}

template <std::size_t Bits, class Integer>
void check_beside(const Big& value, Integer operand) {
  const auto x = uint<Bits>(value);
  const bool negative = operand < Integer{0};
  const Big magnitude = negative ? 0 - static_cast<std::uint64_t>(operand) : static_cast<std::uint64_t>(operand);
  const Big modulus = power_of_two(Bits);
  const Big residue = negative ? modulus - magnitude : magnitude;
  CHECK((big(x + operand) == (value + residue) % modulus && operand + x == x + operand));
  CHECK((big(x - operand) == (value + modulus - residue) % modulus && (operand - x) + x == Uint<Bits>{} + operand));
  auto y = x;
  CHECK(((y += operand) == x + operand && (y -= operand) == x));

  const int order = negative || value > magnitude ? 1 : value == magnitude ? 0 : -1;
  CHECK(((x <=> operand) == (order <=> 0) && (operand <=> x) == (0 <=> order)));
  CHECK(((x == operand) == (order == 0) && (operand != x) == (order != 0)));
  CHECK(((x < operand) == (order < 0) && (operand < x) == (order > 0) && (x > operand) == (order > 0)));
  CHECK(((x <= operand) == (order <= 0) && (x >= operand) == (order >= 0) && (operand >= x) == (order <= 0)));
  CHECK(((operand > x) == (order < 0) && (operand <= x) == (order >= 0)));
}

TEST_CASE("operators take a built-in integer as its value") {
  using Limits = std::numeric_limits<std::int64_t>;
  for (const Big& value : {Big(0), Big(5), power_of_two(63), power_of_two(64) - 1}) {
    for (const std::int64_t operand : {Limits::min(), std::int64_t{-1}, std::int64_t{5}, Limits::max()}) {
      check_beside<64>(value, operand);
      check_beside<130>(value << 60, operand);
    }
    check_beside<130>(value, std::int8_t{-128});
    check_beside<130>(value, ~std::uint64_t{0});
  }
  const Uint<128> five = 5;
  CHECK((std::cref(five) + -1 == 4 && std::cref(five) > -1));
  enum Step : std::int8_t { back = -1 };
  static_assert(Uint<128>(5) + -1 == 4 && Uint<128>(5) + back == 4);
#if defined(__SIZEOF_INT128__)
  __extension__ constexpr __int128 wide = static_cast<__int128>(1) << 100;
  static_assert(Uint<200>(1) - wide == Uint<200>(1) - (Uint<200>(1) << 100) && Uint<64>(0) < wide &&
                Uint<64>(0) > -wide);
#endif
}

TEST_CASE("a negative distance shifts the other way, and a huge one leaves zero") {
  Uint<128> x = 12;
  CHECK(((x << -2) == 3 && (x >> -2) == 48 && (x <<= -1) == 6 && (x >>= -1) == 12));
  CHECK(((x << (std::uint64_t{1} << 32U)) == 0 && (x >> std::numeric_limits<std::int64_t>::min()) == 0));
}

TEST_CASE("a negative exponent traps") {
  static constexpr auto ring = Montgomery<64, Tuning{.backend = Backend::portable}>::create(7).value();
  CHECK((ring.pow(3, 2) == 2 && ring.pow_vartime(3, 0) == 1 && ring.pow(3, ~std::uint64_t{0}) == 6));
  CHECK(ring.pow_vartime(3, ~std::uint64_t{0}) == 6);
  CHECK(traps([] { static_cast<void>(ring.pow(3, -1)); }));
  CHECK(traps([] { static_cast<void>(ring.pow_vartime(3, -1L)); }));
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
