// Signs and verifies under flags that take something away. The build includes every public header first.
#include <mpkara/rsa.hpp>

#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#if defined(__cpp_exceptions) || defined(__cpp_rtti)
#error "This test must be built with -fno-exceptions -fno-rtti."
#endif
#if defined(MPKARA_NO_XSIMD) && (MPKARA_HAS_SIMD2 || defined(XSIMD_VERSION_MAJOR))
#error "MPKARA_NO_XSIMD must keep xsimd out."
#endif

int main(int /*argc*/, char** argv) {
  using namespace mpkara;
  using namespace std::string_view_literals;
  constexpr Tuning tuning{.backend = MPKARA_HAS_SIMD2 ? Backend::simd2 : Backend::automatic};
  constexpr Pkcs1v15<Sha256> scheme{};

  std::ifstream file(argv[1]);
  const auto key = RsaKey<2048, tuning>::from_pem(std::string(std::istreambuf_iterator<char>(file), {})).value();
  const auto signature = key.sign(scheme, "message"sv).value();
  const bool accepts = static_cast<bool>(key.public_key().verify(scheme, "message"sv, signature));
  const bool refuses = key.public_key().verify(scheme, "massage"sv, signature).error() == Error::invalid_signature;
  return accepts && refuses ? 0 : 1;
}
