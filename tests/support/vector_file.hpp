// Reads NIST's CAVP files: groups of `name = value` lines, with blank lines between the groups.
#pragma once

#include <cstdint>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "support/catch.hpp"
#include "support/hex.hpp"

namespace mpkara::test {

struct VectorCase {
  std::map<std::string, std::string> values;
  int line = 0;  // where the case's group ends, for messages

  [[nodiscard]] bool has(const std::string& name) const { return values.contains(name); }
  [[nodiscard]] const std::string& text(const std::string& name) const {
    if (!has(name)) throw std::out_of_range("No " + name + " in the case at line " + std::to_string(line));
    return values.at(name);
  }
  [[nodiscard]] std::vector<std::uint8_t> bytes(const std::string& name) const { return bytes_from_hex(text(name)); }
  [[nodiscard]] std::size_t number(const std::string& name) const { return std::stoul(text(name)); }
};

// Skips the test if the build names no folder of vectors, and fails it if the file is missing.
inline std::ifstream open_vector_file([[maybe_unused]] const std::string& path) {
#ifdef MPKARA_VECTORS_DIR
  std::ifstream file(MPKARA_VECTORS_DIR "/" + path);
  if (!file) FAIL("Cannot open " << path << " in " MPKARA_VECTORS_DIR);
  return file;
#else
  MPKARA_SKIP("MPKARA_VECTORS_DIR is not set");
#endif
}

inline std::string trim_vector_text(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r[]");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r[]") + 1 - first);
}

// One case for each group that has a line named `marker`. A case also sees the latest values from groups that are not
// cases, such as `[mod = 2048]` or a key that several cases share, but never those of another case.
// Given a curve, only the cases under a heading such as `[P-521]` are kept.
inline std::vector<VectorCase> read_vector_file(const std::string& path, const std::string& marker,
                                                const std::string& curve = "") {
  std::ifstream file = open_vector_file(path);
  std::vector<VectorCase> cases;
  std::map<std::string, std::string> shared;
  VectorCase group;
  std::string heading;
  for (int number = 1; file; ++number) {
    std::string line;
    std::getline(file, line);
    line = trim_vector_text(line);
    if (const std::size_t equals = line.find('='); equals != std::string::npos && line[0] != '#') {
      group.values[trim_vector_text(line.substr(0, equals))] = trim_vector_text(line.substr(equals + 1));
      group.line = number;
    } else if (line.size() == curve.size() && !curve.empty()) {
      heading = line;
    } else if (line.empty()) {
      const bool is_case = group.has(marker) && heading == curve;
      group.values.insert(shared.begin(), shared.end());
      if (is_case) {
        cases.push_back(std::move(group));
      } else {
        shared = std::move(group.values);
      }
      group = {};
    }
  }
  return cases;
}

}  // namespace mpkara::test
