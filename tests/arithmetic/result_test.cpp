#include <cstdint>
#include <memory>
#include <mpkara/result.hpp>
#include <set>
#include <string>
#include <type_traits>

#include "support/catch.hpp"
#include "support/traps.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

static_assert(Result<int>(7).value() == 7);
static_assert(!std::is_convertible_v<Result<int>, bool>);
static_assert(std::is_trivially_copyable_v<Result<int>>);

TEST_CASE("a Result is true only on success") {
  const Result<int> zero(0);
  CHECK(static_cast<bool>(zero));
  CHECK(zero.error() == Error::none);
  CHECK(*zero == 0);
  const Result<int> failure(Error::truncated);
  CHECK_FALSE(static_cast<bool>(failure));
  CHECK(failure.error() == Error::truncated);
  CHECK((zero.value_or(7) == 0 && failure.value_or(7) == 7));
  CHECK(static_cast<bool>(Result<void>()));
  Result<void>().value();  // neither may trap
  *Result<void>();
  CHECK_FALSE(static_cast<bool>(Result<void>(Error::truncated)));
}

TEST_CASE("value() moves out of a temporary Result") {
  const std::unique_ptr<int>& kept = Result<std::unique_ptr<int>>(std::make_unique<int>(5)).value();
  CHECK(*kept == 5);
}

TEST_CASE("reading a value that is not there traps") {
  CHECK_FALSE(traps([] { static_cast<void>(Result<int>(1).value()); }));
  CHECK(traps([] { static_cast<void>(Result<int>(Error::truncated).value()); }));
  CHECK(traps([] { static_cast<void>(*Result<int>(Error::truncated)); }));
  CHECK(traps([] { static_cast<void>(Result<std::string>(Error::truncated)->size()); }));
  CHECK(traps([] { Result<void>(Error::truncated).value(); }));
  CHECK(traps([] { static_cast<void>(Result<int>(Error::none)); }));
}

TEST_CASE("every error has a sentence of its own") {
  const auto last = static_cast<std::uint8_t>(detail::last_error);
  std::set<std::string> sentences;
  for (std::uint8_t number = 0; number <= last + 1; ++number) sentences.insert(describe(Error{number}));
  CHECK(sentences.size() == last + 2U);
  CHECK(std::string(describe(Error{last + 1})) == describe(Error{255}));
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
