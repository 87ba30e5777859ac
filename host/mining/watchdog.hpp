#pragma once

#include <atomic>
#include <functional>
#include <span>
#include <stop_token>

#include "algos/portable.hpp"
#include "host/util/time.hpp"

namespace sluice {

/// Lets the watchdog detect that a worker is still blocked in the same device call.
class Heartbeat {
 public:
  /// Scope guard for one device call.
  class Call {
   public:
    explicit Call(Heartbeat& heartbeat) : heartbeat_(heartbeat) { ++heartbeat_.edge_count_; }
    Call(Call&&) = delete;
    ~Call() { ++heartbeat_.edge_count_; }

   private:
    Heartbeat& heartbeat_;
  };

  /// Returns a unique id of the call in progress, or 0 between calls.
  u64 get_call_id() const {
    const u64 edge_count = edge_count_;
    return edge_count % 2 == 1 ? edge_count : 0;
  }

 private:
  std::atomic<u64> edge_count_{0};
};

/// Until `stop` is requested, calls `on_hang` with the index of each heartbeat that has been in one
/// call for `timeout`.
void run_watchdog(std::span<const Heartbeat> heartbeats, Seconds timeout,
                  const std::function<void(std::size_t)>& on_hang, const std::stop_token& stop);

}  // namespace sluice
