// The test runner. Catch2 2.13 cannot skip a test, so skips are reported here, in the same way for both versions.
#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#ifndef CATCH_VERSION_MAJOR
#include <catch2/catch_session.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#include <catch2/internal/catch_test_failure_exception.hpp>
#endif

#include <iostream>
#include <string>
#include <vector>

namespace {

std::vector<std::string>& skip_reasons() {
  static std::vector<std::string> reasons;
  return reasons;
}

}  // namespace

void mpkara::test::skip(std::string_view why) {
  skip_reasons().push_back(Catch::getResultCapture().getCurrentTestName() + ": " + std::string(why));
  throw Catch::TestFailureException{};  // Unwinds to the runner, and records no failure by itself.
}

int main(int argc, char** argv) {
  const int status = Catch::Session().run(argc, argv);
  // CTest lets this line outrank the exit status, so a failed run must not print it.
  if (status == 0) {
    for (const std::string& why : skip_reasons()) std::cout << "SKIPPED: " << why << '\n';
  }
  return status;
}
