#include "host/mining/rate_meter.hpp"

#include "tests/support/catch.hpp"

namespace sluice::test {

TEST_CASE("the rate counts completed batches and is zero during an outage") {
  const auto make_time = [](double seconds) { return Time{Seconds{seconds}}; };
  RateMeter meter;
  const auto finish_batch_at = [&](double seconds) {
    meter.add(1000);
    meter.mark(make_time(seconds));
  };
  meter.start(make_time(100));
  CHECK(meter.get_recent_rate(make_time(101)) == 0);

  finish_batch_at(104);
  CHECK(meter.get_mean_rate() == 250);
  for (int second = 106; second <= 130; second += 2) finish_batch_at(second);
  meter.add(700);
  CHECK(meter.get_mean_rate() == 500);
  CHECK(meter.get_recent_rate(make_time(131.9)) == 500);
  CHECK(meter.last_mark().total == 14000);

  CHECK(meter.get_recent_rate(make_time(137)) == 0);
  meter.start(make_time(200));
  finish_batch_at(202);
  CHECK(meter.get_recent_rate(make_time(202)) == 500);
}

}  // namespace sluice::test
