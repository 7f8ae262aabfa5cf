// Signs and verifies on RV32 or Cortex-A, with no operating system's library. Its one system call is Linux's exit, so
// that qemu-user can run it.
#include <cstddef>
#include <mpkara/rsa.hpp>

#include "inputs.hpp"

namespace {

using namespace mpkara;

constexpr auto flash_key = RsaPublicKey<2048>::from_der(inputs::public_der).value();

int first_failure() {
  const Pkcs1v15<Sha256> scheme;
  const auto key = RsaKey<2048>::from_der(inputs::private_der);
  if (!key) return 1;
  const auto signature = key->sign_digest(scheme, inputs::digest);
  if (!signature) return 2;
  for (std::size_t i = 0; i < signature->size(); ++i) {
    if ((*signature)[i] != inputs::pkcs1v15[i]) return 2;
  }
  if (!flash_key.verify_digest(scheme, inputs::digest, *signature)) return 3;
  return flash_key.verify_digest(scheme, inputs::digest, inputs::pss) ? 4 : 0;
}

}  // namespace

extern "C" void start() {
  const int status = first_failure();
#ifdef __riscv
  __asm__ volatile("mv a0, %0; li a7, 93; ecall" : : "r"(status));
#else
  __asm__ volatile("mov r0, %0; mov r7, #1; svc 0" : : "r"(status));
#endif
}
