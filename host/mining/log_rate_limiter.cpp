#include "host/mining/log_rate_limiter.hpp"

#include <algorithm>
#include <utility>

namespace sluice {

bool LogRateLimiter::try_acquire(Time time) {
  const Seconds elapsed = time - std::exchange(refill_time_, time);
  token_count_ =
      std::min(token_count_ + (elapsed.count() * limit_.lines_per_second), limit_.burst_size);
  if (token_count_ < 1) {
    ++suppressed_count_;
    return false;
  }
  --token_count_;
  flush();
  return true;
}

void LogRateLimiter::flush() {
  if (suppressed_count_ == 0) return;
  log_.write_routine(level_, std::format("{} repeated log lines were suppressed",
                                         std::exchange(suppressed_count_, 0)));
}

}  // namespace sluice
