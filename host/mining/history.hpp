#pragma once

#include <ctime>
#include <deque>

#include "host/mining/stats.hpp"

namespace sluice {

/// The batches that one device finished in about one second.
struct Scan {
  std::size_t device = 0;
  u64 number = 0;
  u64 height = 0;
  double difficulty = 0;  ///< The network's if it is known, else the share's.
  u64 hashes = 0;
  u64 solution_count = 0;
  Seconds duration{0};
  std::time_t end_time = 0;
};

struct ShareRecord {
  Share share;
  u64 index_in_job = 0;
  bool sent = false;
  std::time_t time = 0;
};

/// The latest scans and shares, newest first.
class History {
 public:
  static constexpr std::size_t capacity = 50;  ///< For the shares, and for each device's scans.

  explicit History(std::size_t device_count) : devices_(device_count) {}

  /// Call when the device resumes after being idle. Within 1 s of its last mark, its scan
  /// continues.
  void start_scan(std::size_t device_index, Time time);
  void add_batch(std::size_t device_index, const Job& job, u64 hash_count, u64 solution_count);

  /// Ends the device's scan if it has lasted at least 1 s.
  void add_mark(std::size_t device_index, Time time);
  void clear_scans(std::size_t device_index) { devices_[device_index] = {}; }

  void add_share(const Share& share, ShareStatus status);

  /// Returns the scans of all devices from the last two hours.
  std::vector<Scan> scans() const;
  const std::deque<ShareRecord>& shares() const { return shares_; }

 private:
  struct DeviceScans {
    Scan current;
    Time start_time;
    Time mark_time;
    std::deque<Scan> completed;
  };

  std::vector<DeviceScans> devices_;
  u64 completed_scan_count_ = 0;
  std::deque<ShareRecord> shares_;
};

}  // namespace sluice
