// Verifies an RSA-2048 signature on the ATmega328P of an Arduino Uno, and prints the verdict on its serial port.
// `run` writes the three included files.
#include <avr/pgmspace.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <mpkara/flash_key.hpp>

#include "board.hpp"

namespace {

using namespace mpkara;

constexpr std::uint8_t key_file[] = {
#include "key.inc"
};

// Under -Os a square is just a product, unless the tuning names a method. This one saves a fifth of the time.
constexpr auto parsed = RsaPublicKey<2048, Tuning{.squaring = Squaring::sliding_block}>::from_der(key_file).value();
constexpr FlashKey<parsed> key;

[[gnu::section(".progmem.data")]] const std::uint8_t message[] = {
#include "message.inc"
};

// A real device would receive this, so it is in RAM.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
std::array<std::uint8_t, 256> signature = {
#include "signature.inc"
};

// Out of line, so that the hash's state has left the stack when the arithmetic needs it.
[[gnu::noinline]] Sha256::Digest hash_message() {
  Sha256 hash;
  std::uint8_t piece[32];
  for (std::size_t done = 0; done < sizeof message; done += sizeof piece) {
    const std::size_t size = sizeof message - done < sizeof piece ? sizeof message - done : sizeof piece;
    memcpy_P(piece, message + done, size);
    hash.update({piece, size});
  }
  return hash.finish();
}

void check() {
  board::start_clock();
  const Result<void> verdict = key.verify_digest(Pkcs1v15<Sha256>{}, hash_message(), signature);
  const std::uint16_t milliseconds = board::clock_ran_out() ? 0 : board::milliseconds();
  board::print(verdict ? "valid, in " : "refused, in ");
  if (milliseconds != 0) {
    board::print(milliseconds);
  } else {
    board::print("over 4000");
  }
  board::print(" ms\n");
}

}  // namespace

int main() {
  board::start();
  check();
  signature[100] ^= 1U;
  board::print("with one bit changed: ");
  check();
  board::print("bytes of RAM used: ");
  board::print(board::ram_used());
  board::print("\n");
  board::stop();
}
