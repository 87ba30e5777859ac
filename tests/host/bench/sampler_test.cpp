#include "host/bench/sampler.hpp"

#include "tests/support/catch.hpp"

namespace sluice::test {
namespace {

/// A device that completes a round of batches every 0.5 s.
struct SampledDevice {
  DeviceStats stats{.mean_rate = 1};
  bench::Sampler sampler{Time{}, Seconds{1}};

  void complete_round(u64 hash_count, u32 watts) {
    stats.last_mark = {stats.last_mark.time + Seconds{0.5}, stats.last_mark.total + hash_count};
    stats.readings.milliwatts = 1000 * watts;
    sampler.record_stats(stats);
    sampler.record_stats(stats);
  }

  bench::Measurement get_measurement() const {
    bench::Measurement measurement;
    sampler.fill_measurement(stats, measurement);
    return measurement;
  }
};

}  // namespace

TEST_CASE("a measurement is the median and spread of the samples after the warm-up") {
  SampledDevice device;
  device.complete_round(1, 30);
  device.complete_round(1, 30);
  device.complete_round(530, 100);
  device.complete_round(470, 245);
  CHECK(device.sampler.get_progress() < 1);
  device.complete_round(500, 255);
  CHECK(device.sampler.get_progress() == 1);

  const bench::Measurement result = device.get_measurement();
  CHECK(result.sample_count == 3);
  CHECK(result.rate == 1000);
  CHECK_THAT(result.spread, WithinRel(0.06));
  CHECK(result.watts == 250);
  CHECK(result.get_hashes_per_joule() == 4);
}

TEST_CASE("an invalid result fails a measurement") {
  SampledDevice device;
  for (int round = 0; round < 9; ++round) device.complete_round(500, 200);
  device.stats.bad_results = 2;
  CHECK(device.get_measurement().error_message == "2 results failed CPU verification");
  CHECK(device.get_measurement().rate == 0);
}

}  // namespace sluice::test
