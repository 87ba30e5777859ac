#pragma once

#include <mutex>
#include <random>
#include <thread>

#include "host/demo/session.hpp"
#include "host/net/endpoint.hpp"

namespace sluice::demo {

/// A pool on the loopback interface, with its own server thread. Thread-safe.
class Pool {
 public:
  explicit Pool(Settings settings);

  Endpoint endpoint() const { return {"127.0.0.1", listener_.port()}; }
  DemoPoolStats pool_stats();

  void add_block(const Algorithm* fork = nullptr);

  /// Calls `action` for each connection, under the pool's lock. For tests.
  void for_each_session(const std::function<void(Session&)>& action);

 private:
  std::unique_lock<std::mutex> acquire_lock();
  void serve(const std::stop_token& stop);
  void accept_clients();
  void advance_tip(const Algorithm* fork = nullptr);
  void schedule_block();

  Settings settings_;
  Listener listener_{settings_.port};
  Wakeup wakeup_;

  std::mutex turnstile_;
  std::mutex mutex_;
  Chain chain_{*settings_.algorithm, settings_.first_height};
  std::vector<std::unique_ptr<Session>> sessions_;
  u32 connection_count_ = 0;
  std::mt19937_64 random_{std::random_device{}()};
  Time next_block_time_ = never;

  std::jthread thread_;
};

}  // namespace sluice::demo
