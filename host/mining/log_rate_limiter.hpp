#pragma once

#include "host/util/log.hpp"
#include "host/util/time.hpp"

namespace sluice {

struct LogRateLimit {
  double burst_size = 20;
  double lines_per_second = 1;
};

/// A token bucket for one kind of log line that a pool can trigger. Not thread-safe.
class LogRateLimiter {
 public:
  /// `log` gets the count of suppressed lines, at `level`.
  LogRateLimiter(const Log& log, LogLevel level, const LogRateLimit& limit = {})
      : log_(log), level_(level), limit_(limit) {}

  /// Returns whether one more line may be written at `time`. If so, it calls `flush` first.
  bool try_acquire(Time time = now());

  /// Logs the number of lines suppressed since the last call, unless that is 0.
  void flush();

 private:
  const Log& log_;
  LogLevel level_;
  LogRateLimit limit_;
  double token_count_ = limit_.burst_size;
  Time refill_time_;
  std::size_t suppressed_count_ = 0;
};

}  // namespace sluice
