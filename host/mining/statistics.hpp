#pragma once

#include <mutex>
#include <span>

#include "host/mining/block_tracker.hpp"
#include "host/mining/history.hpp"
#include "host/mining/rate_meter.hpp"

namespace sluice {

/// The counters of one run. Thread-safe; readers get a snapshot.
class Statistics {
 public:
  Statistics(std::span<const Device> devices, Seconds rate_window);

  /// Records that the device has passed its self-test for `algorithm`.
  void set_ready(std::size_t device_index, const Algorithm& algorithm, u64 batch_hashes);
  void start_hashing(std::size_t device_index);
  void add_batch(std::size_t device_index, const Job& job, u64 extranonce_index,
                 const SearchResult& result);
  void mark_rate(std::size_t device_index);

  /// Returns whether the share was counted as a block of the chain.
  bool add_share_result(const Share& share, ShareStatus status);

  /// If the job shows that an accepted share became a block, returns the pool's new block count.
  std::optional<u64> add_job(const JobPointer& job);

  void set_pool(std::size_t pool_index, PoolStats pool);
  void set_current_pool(std::size_t pool_index, bool has_work);

  template <std::invocable<DeviceStats&> Update>
  void update_device_stats(std::size_t device_index, const Update& update) {
    const std::scoped_lock lock{mutex_};
    update(counts_.devices[device_index]);
  }

  template <std::invocable<PoolStats&> Update>
  void update_pool_stats(std::size_t pool_index, const Update& update) {
    const std::scoped_lock lock{mutex_};
    update(counts_.pools.at(pool_index));
  }

  double get_recent_rate(std::size_t device_index) const;
  Snapshot snapshot() const;
  History history() const;

 private:
  /// Adds the time since `pool_time_update_` to the current pool's durations in `counts`.
  void add_pool_time(Snapshot& counts, Time time) const;

  /// Requires `mutex_` to be held. Returns the pool's new block count.
  u64 count_block(std::size_t pool_index, std::size_t device_index);

  Seconds rate_window_;
  Time start_time_ = now();

  mutable std::mutex mutex_;
  Snapshot counts_;
  std::vector<RateMeter> meters_;
  History history_;
  std::map<std::size_t, BlockTracker> block_trackers_;  // By pool index.
  Time pool_time_update_ = now();
  bool has_work_ = true;
};

}  // namespace sluice
