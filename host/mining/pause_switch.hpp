#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace sluice {

/// Lets any thread pause and resume a worker.
class PauseSwitch {
 public:
  void set_paused(bool paused) {
    const std::scoped_lock lock{mutex_};
    if (paused) {
      pause_source_.request_stop();
    } else if (pause_source_.stop_requested()) {
      pause_source_ = {};
      resumed_.notify_all();
    }
  }

  /// Its stop is requested while the worker is paused.
  std::stop_token get_token() {
    const std::scoped_lock lock{mutex_};
    return pause_source_.get_token();
  }

  /// Blocks until the worker is resumed or `stop` is requested.
  void wait_until_resumed(const std::stop_token& stop) {
    std::unique_lock lock{mutex_};
    resumed_.wait(lock, stop, [&] { return !pause_source_.stop_requested(); });
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any resumed_;
  std::stop_source pause_source_;
};

}  // namespace sluice
