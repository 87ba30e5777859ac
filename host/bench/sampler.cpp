#include "host/bench/sampler.hpp"

#include <format>

namespace sluice::bench {
namespace {

constexpr Seconds min_sample_duration{0.2};
constexpr Seconds min_total_duration{1.5};
constexpr double min_sample_count = 3;

double compute_median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double compute_median_deviation(std::vector<double> values, double centre) {
  for (double& value : values) value = std::abs(value - centre);
  return compute_median(values);
}

}  // namespace

void Sampler::record_stats(const DeviceStats& stats) {
  has_failed_ = stats.failures + stats.bad_results != 0;
  const RateMeter::Mark& mark = stats.last_mark;
  if (mark.time < warm_up_end_ || mark.total == 0) return;
  if (!last_mark_) last_mark_ = mark;

  // The sample duration grows with the run, which keeps the sample count of an unlimited run small.
  const Seconds duration = mark.time - last_mark_->time;
  if (duration < std::max(min_sample_duration, sampled_duration_ / 1000)) return;
  const u64 hash_count = mark.total - std::exchange(last_mark_, mark)->total;
  if (hash_count == 0) return;  // The device was paused.
  rates_.push_back(static_cast<double>(hash_count) / duration.count());
  sampled_duration_ += duration;
  if (const std::optional<double> watts = stats.readings.watts()) watts_.push_back(*watts);
  memory_bytes_ = std::max(memory_bytes_, stats.readings.used_memory_bytes);
}

double Sampler::get_progress() const {
  if (has_failed_) return 1;
  return std::min({1.0, sampled_duration_ / min_total_duration,
                   static_cast<double>(rates_.size()) / min_sample_count});
}

void Sampler::fill_measurement(const DeviceStats& stats, Measurement& measurement) const {
  measurement.driver = stats.identity.driver;
  if (stats.bad_results != 0) {
    measurement.error_message =
        std::format("{} results failed CPU verification", stats.bad_results);
  } else if (stats.failures != 0) {
    measurement.error_message = stats.last_failure;
  } else if (stats.mean_rate == 0) {
    measurement.error_message = "the run ended before the first batches completed";
  } else {
    const std::vector<double> rates = rates_.empty() ? std::vector{stats.mean_rate} : rates_;
    measurement.rate = compute_median(rates);
    measurement.spread = compute_median_deviation(rates, measurement.rate) / measurement.rate;
    measurement.sample_count = rates_.size();
    // Power readings lag the load by seconds, so the first half is discarded.
    if (!watts_.empty())
      measurement.watts = compute_median({watts_.begin() + (std::ssize(watts_) / 2), watts_.end()});
    measurement.memory_bytes = memory_bytes_;
    measurement.batch_hashes = stats.batch_hashes;
  }
}

}  // namespace sluice::bench
