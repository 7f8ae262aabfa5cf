// Welch's t between the times of two classes of input (Reparaz, Balasch and Verbauwhede, "Dude, is my code constant
// time?").
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace mpkara::test {

struct Sample {
  bool second_class;
  double nanoseconds;
};

struct Welch {
  double t = 0;
  double difference = 0;      // of the means, in nanoseconds
  double standard_error = 0;  // of that difference
};

inline Welch welch_within(const std::vector<Sample>& samples, double limit) {
  struct Moments {
    double count = 0, mean = 0, squares = 0;
    [[nodiscard]] double variance_of_mean() const { return squares / (count - 1) / count; }
  };
  std::array<Moments, 2> classes;
  for (const Sample& sample : samples) {
    const double time = std::clamp(sample.nanoseconds, -limit, limit);
    Moments& moments = classes[sample.second_class ? 1 : 0];
    const double deviation = time - moments.mean;
    moments.mean += deviation / ++moments.count;
    moments.squares += deviation * (time - moments.mean);
  }
  const double difference = classes[1].mean - classes[0].mean;
  const double standard_error = std::sqrt(classes[0].variance_of_mean() + classes[1].variance_of_mean());
  return {difference / standard_error, difference, standard_error};
}

// A shared CPU changes its speed by far more than any leak, but seldom within a few samples. So each time is taken
// relative to the median of its run. Classes come in random order, so this favours neither.
inline void remove_drift(std::vector<Sample>& samples) {
  constexpr std::size_t run_length = 16;
  for (std::size_t start = 0; start < samples.size(); start += run_length) {
    const auto run = std::span(samples).subspan(start, std::min(run_length, samples.size() - start));
    std::vector<Sample> sorted(run.begin(), run.end());
    std::ranges::sort(sorted, {}, &Sample::nanoseconds);
    const double median = (sorted[(run.size() - 1) / 2].nanoseconds + sorted[run.size() / 2].nanoseconds) / 2;
    for (Sample& sample : run) sample.nanoseconds -= median;
  }
}

// Interruptions make long tails that hide small differences, so the times are also clamped, at several distances from
// the median. Dropping them instead would drop more of the slower class. Returns the test with the largest |t|.
inline Welch worst_welch(std::vector<Sample> samples) {
  remove_drift(samples);
  std::vector<double> sorted(samples.size());
  std::ranges::transform(samples, sorted.begin(), [](const Sample& x) { return std::abs(x.nanoseconds); });
  std::ranges::sort(sorted);
  Welch worst;
  for (const std::size_t percent : {100U, 99U, 90U, 75U, 50U, 25U}) {
    const Welch test = welch_within(samples, sorted[(sorted.size() - 1) * percent / 100]);
    if (std::abs(test.t) > std::abs(worst.t)) worst = test;
  }
  return worst;
}

}  // namespace mpkara::test
