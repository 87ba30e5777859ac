#pragma once

#include "host/demo/pool.hpp"
#include "tests/tools/fault_injection_proxy.hpp"

namespace sluice::test {

/// The demo pool behind a fault injection proxy. Each fault method returns false if no miner is
/// connected.
class FaultyPool {
 public:
  FaultyPool(const Algorithm& algorithm, double hashes_per_share, u64 seed);

  std::string_view get_algorithm_name() const { return algorithm_name_; }
  u16 port() const { return proxy_.port(); }
  demo::DemoPoolStats pool_stats() { return pool_.pool_stats(); }

  /// Not a fault: it keeps an idle connection from timing out.
  void send_job();

  bool inject_fault(FaultInjectionProxy::Fault fault) { return proxy_.inject_fault(fault); }
  bool send_junk();
  bool change_difficulty();
  bool change_extranonce();
  bool add_block();
  bool send_reconnect();

 private:
  bool for_each_session(const std::function<void(demo::Session&)>& action);
  std::string make_junk_line();

  std::string_view algorithm_name_;
  double hashes_per_share_;
  bool has_coinbase_;
  std::mt19937_64 random_;
  u32 last_extranonce_ = 1U << 31;  // Above every extranonce that the pool assigns.
  demo::Pool pool_;
  FaultInjectionProxy proxy_;
};

}  // namespace sluice::test
