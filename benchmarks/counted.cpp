// One signature and one verification, marked for armcost, with nothing that varies from run to run or between machines.
// The key comes on standard input, and MPKARA_BACKEND names the back end.
#include <ucontext.h>

#include <mpkara/rsa.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "armcost.h"

#ifndef MPKARA_BACKEND
#define MPKARA_BACKEND automatic
#endif

namespace {

using namespace mpkara;

void require(Error error) {
  if (error == Error::none) return;
  std::fprintf(stderr, "counted: %s\n", describe(error));
  std::exit(EXIT_FAILURE);
}

void sign_and_verify() {
  constexpr Pkcs1v15<Sha256> scheme{};
  std::array<char, 4096> pem{};
  const std::size_t length = std::fread(pem.data(), 1, pem.size(), stdin);
  const auto key = RsaKey<2048, Tuning{.backend = Backend::MPKARA_BACKEND}>::from_pem({pem.data(), length});
  require(key.error());
  const auto public_key = key->public_key();
  const auto digest = Sha256::hash(std::string_view("message"));

  std::puts("armcost: sign\narmcost: verify");
  armcost_begin();
  const auto signature = key->sign_digest(scheme, digest);
  armcost_end();
  require(signature.error());
  armcost_begin();
  const auto verdict = public_key.verify_digest(scheme, digest, *signature);
  armcost_end();
  require(verdict.error());
}

}  // namespace

// The path through memcpy depends on alignment, and the usual stack moves with the size of the environment.
int main() {
  alignas(4096) static std::array<char, std::size_t{1} << 20U> stack;
  ucontext_t caller{};
  ucontext_t callee{};
  if (getcontext(&callee) != 0) return EXIT_FAILURE;
  callee.uc_stack.ss_sp = stack.data();
  callee.uc_stack.ss_size = stack.size();
  callee.uc_link = &caller;
  makecontext(&callee, sign_and_verify, 0);
  return swapcontext(&caller, &callee) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
