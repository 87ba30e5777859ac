#pragma once

#include "host/bench/measurement.hpp"
#include "host/mining/stats.hpp"

namespace sluice::bench {

/// Samples one device's hash rate. Each sample covers a whole number of rounds of its batches.
class Sampler {
 public:
  /// The time that GPU clocks need to stabilize.
  static constexpr Seconds default_warm_up{1};

  Sampler(Time start, Seconds warm_up) : warm_up_end_(start + warm_up) {}

  /// Call it many times per second.
  void record_stats(const DeviceStats& stats);

  /// In [0, 1]. 1 means that there are enough samples, or that the device has failed.
  double get_progress() const;

  /// Sets the results of `measurement`, or its `error_message`.
  void fill_measurement(const DeviceStats& stats, Measurement& measurement) const;

 private:
  Time warm_up_end_;
  std::optional<RateMeter::Mark> last_mark_;
  Seconds sampled_duration_{0};
  std::vector<double> rates_;
  std::vector<double> watts_;
  std::optional<u64> memory_bytes_;
  bool has_failed_ = false;
};

}  // namespace sluice::bench
