// Utilities for `std::stop_token`.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "host/util/time.hpp"

namespace sluice {

/// Sleeps for `duration`. Returns false as soon as `stop` is requested.
inline bool sleep_for(Seconds duration, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock{mutex};
  std::condition_variable_any{}.wait_for(lock, stop, duration, [] { return false; });
  return !stop.stop_requested();
}

/// `token()` is stopped as soon as `first` or `second` is.
class CombinedStopSource {
 public:
  CombinedStopSource(const std::stop_token& first, const std::stop_token& second)
      : first_callback_(first, StopForwarder{source_}),
        second_callback_(second, StopForwarder{source_}) {}

  std::stop_token token() const { return source_.get_token(); }

 private:
  struct StopForwarder {
    mutable std::stop_source source;
    void operator()() const { source.request_stop(); }
  };

  std::stop_source source_;
  std::stop_callback<StopForwarder> first_callback_;
  std::stop_callback<StopForwarder> second_callback_;
};

}  // namespace sluice
