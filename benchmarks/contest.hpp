// Every contender for one operation at one width, on the same inputs. A driver only decides how to measure them.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "workload.hpp"

namespace mpkara::bench {

class Contest {
 public:
  Contest(Operation operation, std::size_t bits) : operation_(operation), bits_(bits) {}

  [[nodiscard]] Operation operation() const { return operation_; }
  [[nodiscard]] const std::vector<Contender>& contenders() const { return contenders_; }

  // "operation/bits/contender".
  [[nodiscard]] std::string name_of(const Contender& contender) const;

  // Sets the contender up, and warms it up with one run.
  [[nodiscard]] std::unique_ptr<Workload> start(const Contender& contender) const;

  // Ends the program unless the last run gave the right result.
  void check(const Contender& contender, const Workload& workload) const;

 private:
  friend std::vector<Contest> all_contests();

  Operation operation_;
  std::size_t bits_;
  std::vector<Contender> contenders_;
};

// Called before main by the files that the build makes from ours.cpp.in.
void enter(Operation contest, std::size_t bits, Contender contender);
void skip(const std::string& tuning_name);

// The contests that mpkara was entered in, by operation and then by width, each with its peers.
std::vector<Contest> all_contests();

// The peers' versions.
std::string describe_peers();

// The names of the tunings whose back end this CPU lacks, between spaces.
std::string describe_skipped();

}  // namespace mpkara::bench
