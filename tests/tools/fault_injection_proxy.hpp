#pragma once

#include <list>
#include <mutex>
#include <random>
#include <thread>

#include "host/net/socket.hpp"

namespace sluice::test {

/// A loopback TCP proxy that injects faults into its connections on request.
class FaultInjectionProxy {
 public:
  enum class Fault : u8 {
    drop,
    half_open,  ///< Forwarding stops, but the client's socket stays open.
    split,      ///< The server's next bytes come in two parts.
    merge,      ///< The server's lines are delayed by 40 ms and arrive together.
  };

  FaultInjectionProxy(u16 server_port, u64 seed);

  u16 port() const { return listener_.port(); }

  /// Injects `fault` into the newest connection. Returns false if there is none, or it is
  /// half-open.
  bool inject_fault(Fault fault);

 private:
  struct ProxiedConnection {
    Socket client;
    Socket server;
    std::string buffered{};
    Time flush_time{};
    bool splits_next_write = false;
    bool is_half_open = false;
  };

  void run_event_loop(const std::stop_token& stop);
  void forward_data(ProxiedConnection& connection);

  u16 server_port_;
  Listener listener_{0};
  Wakeup wakeup_;
  std::mutex mutex_;
  std::mt19937_64 random_;
  std::list<ProxiedConnection> connections_;
  std::jthread thread_;
};

}  // namespace sluice::test
