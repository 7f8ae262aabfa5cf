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

inline constexpr double leak_threshold = 4.5;

struct Sample {
  bool second_class;
  double nanoseconds;
};

using Samples = std::vector<Sample>;

inline double welch_within(const Samples& samples, double limit) {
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
  return (classes[1].mean - classes[0].mean) / std::sqrt(classes[0].variance_of_mean() + classes[1].variance_of_mean());
}

// A shared CPU changes its speed by far more than any leak, but seldom within a few samples. So each time is taken
// relative to the median of its run. Classes come in random order, so this favours neither.
inline Samples without_drift(Samples samples) {
  constexpr std::size_t run_length = 16;
  for (std::size_t start = 0; start < samples.size(); start += run_length) {
    const auto run = std::span(samples).subspan(start, std::min(run_length, samples.size() - start));
    Samples sorted(run.begin(), run.end());
    std::ranges::sort(sorted, {}, &Sample::nanoseconds);
    const double median = (sorted[(run.size() - 1) / 2].nanoseconds + sorted[run.size() / 2].nanoseconds) / 2;
    for (Sample& sample : run) sample.nanoseconds -= median;
  }
  return samples;
}

inline Samples magnitudes_of(Samples samples) {
  for (Sample& sample : samples) sample.nanoseconds = std::abs(sample.nanoseconds);
  return samples;
}

// Interruptions make long tails that hide small differences, so the times are also clamped, at several distances from
// zero. Returns the t that is furthest from zero. A clamp at zero, as a coarse clock makes, gives none.
inline double worst_welch(const Samples& samples) {
  Samples sorted = magnitudes_of(samples);
  std::ranges::sort(sorted, {}, &Sample::nanoseconds);
  double worst = 0;
  for (const std::size_t percent : {100U, 99U, 90U, 75U, 50U, 25U}) {
    const double t = welch_within(samples, sorted[(sorted.size() - 1) * percent / 100].nanoseconds);
    if (std::abs(t) > std::abs(worst)) worst = t;
  }
  return worst;
}

inline double t_of_means(const Samples& samples) { return worst_welch(without_drift(samples)); }

// A class of many secrets may be right on average, and still leak each one.
inline double t_of_spreads(const Samples& samples) { return worst_welch(magnitudes_of(without_drift(samples))); }

// The least delay, in nanoseconds and a power of two, that is caught when it is added to either class.
inline double least_delay_caught(const Samples& samples) {
  const auto is_caught = [&](double delay) {
    Samples delayed = samples;
    for (Sample& sample : delayed) sample.nanoseconds += sample.second_class ? delay : 0;
    return std::copysign(1.0, delay) * t_of_means(delayed) > leak_threshold;
  };
  double delay = 1;
  while (std::isfinite(delay) && !(is_caught(delay) && is_caught(-delay))) delay *= 2;
  return delay;
}

}  // namespace mpkara::test
