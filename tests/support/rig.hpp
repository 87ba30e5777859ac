#pragma once

#include "host/demo/pool.hpp"
#include "host/failover/failover.hpp"
#include "host/mining/miner.hpp"
#include "tests/harness/wait_until.hpp"
#include "tests/support/captured_log.hpp"
#include "tests/support/devices.hpp"

namespace sluice::test {

/// Settings for a pool with a constant block and difficulty. Each batch of `device` has several
/// shares.
demo::Settings fixed_difficulty_pool(std::string_view algorithm = "sha256d",
                                     const Device& device = list_test_devices().front());

/// Settings that reconnect with no delay.
PoolSettings make_client_settings(const Endpoint& pool, std::string_view algorithm = "sha256d");

void send_raw(demo::Pool& pool, const std::string& bytes);
void drop_connections(demo::Pool& pool);

/// Waits until `pool` has accepted `count` more shares.
bool wait_for_pool_shares(demo::Pool& pool, u64 count);

/// A complete in-process miner that connects through a real socket.
class Rig {
 public:
  explicit Rig(const PoolSettings& settings, std::vector<Device> devices = make_default_devices(1))
      : Rig(std::vector{settings}, std::move(devices)) {}
  explicit Rig(const std::vector<PoolSettings>& pools,
               std::vector<Device> devices = make_default_devices(1));
  Rig(Rig&&) = delete;
  ~Rig() { stop(); }

  static std::vector<Device> make_default_devices(std::size_t count);

  void stop() { miner_.stop_mining(Seconds{60}); }
  Failover& pools() { return pools_; }
  const Statistics& statistics() { return miner_.statistics(); }
  Snapshot snapshot() { return miner_.statistics().snapshot(); }
  ShareCounts shares() { return snapshot().shares; }
  const CapturedLog& log() const { return log_; }

  /// Waits for `count` more accepted shares.
  bool wait_for_accepted_shares(u64 count);

  /// Waits until the miner requests shutdown, and returns the exit code.
  std::optional<ExitCode> wait_for_exit_code();

 private:
  CapturedLog log_;
  Channel<ExitCode> exit_codes_{64};
  Miner miner_;
  Failover pools_;
};

}  // namespace sluice::test
