#include "contest.hpp"

#include <array>
#include <cstdlib>
#include <iostream>
#include <map>
#include <set>
#include <utility>

#include "inputs.hpp"
#include "peers.hpp"

namespace mpkara::bench {
namespace {

constexpr std::array operation_names = {"mul",
                                        "sqr",
                                        "mont_mul",
                                        "mont_sqr",
                                        "raw_public",
                                        "raw_private",
                                        "pow",
                                        "sign",
                                        "verify",
                                        "sign_batch",
                                        "verify_batch",
                                        "sign_blinded",
                                        "sign_base_blinded",
                                        "sign_batch_base_blinded",
                                        "sign_threads",
                                        "load_public",
                                        "generate",
                                        "sha256",
                                        "p521",
                                        "k571"};
static_assert(operation_names.size() == static_cast<std::size_t>(Operation::k571) + 1);

auto& our_entries() {
  static std::map<std::pair<Operation, std::size_t>, std::vector<Contender>> entries;
  return entries;
}

auto& skipped_tunings() {
  static std::set<std::string> names;
  return names;
}

}  // namespace

void fail(const std::string& message) {
  std::cerr << "benchmark: " << message << '\n';
  std::exit(EXIT_FAILURE);
}

std::string Contest::name_of(const Contender& contender) const {
  return operation_names.at(static_cast<std::size_t>(operation_)) + ("/" + std::to_string(bits_) + "/") +
         contender.name;
}

std::unique_ptr<Workload> Contest::start(const Contender& contender) const {
  std::unique_ptr<Workload> workload = contender.prepare(make_inputs(contender.operation, bits_));
  workload->run();
  return workload;
}

void Contest::check(const Contender& contender, const Workload& workload) const {
  if (!is_right(make_inputs(contender.operation, bits_), workload.result())) {
    fail(name_of(contender) + " gave a wrong result");
  }
}

void enter(Operation contest, std::size_t bits, Contender contender) {
  our_entries()[{contest, bits}].push_back(std::move(contender));
}

void skip(const std::string& tuning_name) { skipped_tunings().insert(tuning_name); }

std::vector<Contest> all_contests() {
  std::vector<Contest> contests;
  for (const auto& [key, ours] : our_entries()) {
    Contest& contest = contests.emplace_back(key.first, key.second);
    contest.contenders_ = ours;
    for (const std::vector<Contender>& peers : {gmp_contenders(), openssl_contenders(), aws_lc_contenders()}) {
      for (const Contender& peer : peers) {
        if (peer.operation == without_blinding(key.first)) contest.contenders_.push_back(peer);
      }
    }
  }
  return contests;
}

std::string describe_peers() {
  const std::string aws_lc = aws_lc_description();
  return gmp_description() + "; " + (aws_lc.empty() ? "" : aws_lc + "; ") + openssl_description();
}

std::string describe_skipped() {
  std::string text;
  for (const std::string& name : skipped_tunings()) text += (text.empty() ? "" : " ") + name;
  return text;
}

}  // namespace mpkara::bench
