// P-521 and K-571 against NIST's vectors and the OpenSSL command line.
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "subjects.hpp"
#include "support/catch.hpp"
#include "support/der_builder.hpp"
#include "support/vector_file.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

TEST_CASE("public keys are those of NIST's KeyPair vectors") {
  for (const TestCurve& curve : {p521_curve(), k571_curve()}) {
    const auto cases = read_vector_file("nist/ecc/KeyPair.rsp", "d", curve.name);
    CHECK(cases.size() == 10);
    for (const VectorCase& vector : cases) {
      const Affine expected{from_hex(vector.text("Qx")), from_hex(vector.text("Qy"))};
      for (const Subject& subject : curve.subjects) {
        CHECK(subject.public_key(curve.scalar(from_hex(vector.text("d")))).bytes == expected.encoded(curve.length));
      }
    }
  }
}

TEST_CASE("points are judged as in NIST's PKV vectors") {
  const std::map<std::string, Error> verdicts{{"P (0 )", Error::none},
                                              {"F (1 - Q_x or Q_y out of range)", Error::coordinate_out_of_range},
                                              {"F (2 - Point not on curve)", Error::point_not_on_curve}};
  for (const TestCurve& curve : {p521_curve(), k571_curve()}) {
    const auto cases = read_vector_file("nist/ecc/PKV.rsp", "Result", curve.name);
    CHECK(cases.size() == 12);
    for (const VectorCase& vector : cases) {
      const Affine point{from_hex(vector.text("Qx")), from_hex(vector.text("Qy"))};
      CHECK(curve.subjects[0].shared_secret(curve.scalar(7), point.encoded(curve.length)).error ==
            verdicts.at(vector.text("Result")));
    }
  }
}

// OpenSSL finds the peer's public key from its scalar, and then the secret from that key and our scalar.
class OpenSsl {
 public:
  explicit OpenSsl(std::uint8_t last_of_oid) : oid_(der::element(0x06, {0x2B, 0x81, 0x04, 0x00, last_of_oid})) {
    REQUIRE(mkdtemp(folder_.data()) != nullptr);
  }
  OpenSsl(const OpenSsl&) = delete;
  OpenSsl& operator=(const OpenSsl&) = delete;
  ~OpenSsl() { std::filesystem::remove_all(folder_); }

  [[nodiscard]] Bytes public_key(const Bytes& key) const {
    const Bytes info = run(key, "ec -inform DER -in key -pubout -outform DER -out peer 2>/dev/null", "peer");
    return {info.end() - (2 * std::ssize(key)) - 1, info.end()};
  }

  // With the last peer.
  [[nodiscard]] Bytes shared_secret(const Bytes& key) const {
    return run(
        key,
        "pkeyutl -derive -keyform DER -inkey key -peerform DER -peerkey peer -pkeyopt ecdh_cofactor_mode:1 -out secret",
        "secret");
  }

 private:
  [[nodiscard]] Bytes run(const Bytes& key, const std::string& arguments, const char* output) const {
    const Bytes file = der::sequence({der::number(1), der::element(0x04, key), der::element(0xA0, oid_)});
    std::ofstream(folder_ + "/key", std::ios::binary) << std::string(file.begin(), file.end());
    REQUIRE(std::system(("cd '" + folder_ + "' && openssl " + arguments).c_str()) == 0);
    std::ifstream stream(folder_ + "/" + output, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
  }

  Bytes oid_;
  std::string folder_ = std::filesystem::temp_directory_path() / "mpkara-XXXXXX";
};

TEST_CASE("shared secrets equal OpenSSL's, with and without a leading zero byte") {
  if (std::system("openssl ecparam -name sect571k1 -noout 2>/dev/null") != 0)
    MPKARA_SKIP("it needs OpenSSL with K-571");
  for (const auto& [curve, oid] : {std::pair{p521_curve(), 0x23}, std::pair{k571_curve(), 0x26}}) {
    const OpenSsl openssl(static_cast<std::uint8_t>(oid));
    Operands operands(1);
    const Bytes peer = openssl.public_key(curve.scalar(operands.random(600) % curve.order));
    for (const bool leading_zero : {false, true}) {
      Bytes key;
      do {
        key = curve.scalar(operands.random(600) % curve.order);
      } while ((curve.subjects[0].shared_secret(key, peer).bytes.at(0) == 0) != leading_zero);
      const Bytes expected = openssl.shared_secret(key);
      for (const Subject& subject : curve.subjects) CHECK(subject.shared_secret(key, peer).bytes == expected);
    }
  }
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
