#include "host/mining/watchdog.hpp"

#include <vector>

#include "host/util/stop.hpp"

namespace sluice {

void run_watchdog(std::span<const Heartbeat> heartbeats, Seconds timeout,
                  const std::function<void(std::size_t)>& on_hang, const std::stop_token& stop) {
  // It counts polls instead of elapsed time, so that a suspended process is not reported as hung.
  constexpr u32 polls_per_timeout = 10;
  struct CallState {
    u64 call_id = 0;
    u32 poll_count = 0;
  };
  std::vector<CallState> states(heartbeats.size());
  while (sleep_for(timeout / polls_per_timeout, stop)) {
    for (std::size_t i = 0; i < heartbeats.size(); ++i) {
      const u64 call_id = heartbeats[i].get_call_id();
      if (call_id == 0 || call_id != states[i].call_id) {
        states[i] = {call_id};
      } else if (++states[i].poll_count == polls_per_timeout) {
        on_hang(i);
      }
    }
  }
}

}  // namespace sluice
