// Workloads that are made of other workloads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include "workload.hpp"

namespace mpkara::bench {

using Workloads = std::vector<std::unique_ptr<Workload>>;

// A batch for a library that has none.
class OneByOne final : public Workload {
 public:
  explicit OneByOne(Workloads parts) : parts_(std::move(parts)) {}

  void run() override {
    for (const auto& part : parts_) part->run();
  }
  [[nodiscard]] std::size_t operations_a_run() const override { return parts_.size(); }
  [[nodiscard]] Bytes result() const override {
    std::vector<Bytes> results;
    results.reserve(parts_.size());
    for (const auto& part : parts_) results.push_back(part->result());
    return joined(results);
  }

 private:
  Workloads parts_;
};

// Two runs that count as one.
class Twice final : public Workload {
 public:
  explicit Twice(std::unique_ptr<Workload> once) : once_(std::move(once)) {}

  void run() override {
    once_->run();
    once_->run();
  }
  [[nodiscard]] Bytes result() const override { return once_->result(); }

 private:
  std::unique_ptr<Workload> once_;
};

// Each signer on a thread of its own, the first on the caller's. They all sign the same digest.
class SigningThreads final : public Workload {
 public:
  // A signature costs about the cube of the width. Every width gets the work of 128 signatures of 2048 bits, beside
  // which the start of a thread is small.
  SigningThreads(Workloads signers, std::size_t bits)
      : signers_(std::move(signers)),
        signatures_a_thread_(std::max<std::size_t>(2, ((std::size_t{128} * 2048 / bits) * 2048 / bits) * 2048 / bits)) {
  }

  void run() override {
    const auto sign = [this](std::size_t signer) {
      for (std::size_t i = 0; i < signatures_a_thread_; ++i) signers_[signer]->run();
    };
    std::vector<std::thread> others;
    for (std::size_t signer = 1; signer < signers_.size(); ++signer) others.emplace_back(sign, signer);
    sign(0);
    for (std::thread& other : others) other.join();
  }
  [[nodiscard]] std::size_t operations_a_run() const override { return signers_.size() * signatures_a_thread_; }
  [[nodiscard]] Bytes result() const override {
    Bytes first = signers_.front()->result();
    for (const auto& signer : signers_) {
      if (signer->result() != first) fail("two threads gave different signatures");
    }
    return first;
  }

 private:
  Workloads signers_;
  std::size_t signatures_a_thread_;
};

}  // namespace mpkara::bench
