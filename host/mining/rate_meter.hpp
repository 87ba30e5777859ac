#pragma once

#include <deque>
#include <optional>

#include "algos/portable.hpp"
#include "host/util/time.hpp"

namespace sluice {

/// Measures the hash rate of completed batches between marks. The worker sets a mark each time that
/// all of its batches in flight have been replaced: they tend to complete together, so any other
/// two points would count only part of that burst.
class RateMeter {
 public:
  static constexpr Seconds default_window{10};

  struct Mark {
    Time time{};
    u64 total = 0;  ///< The cumulative hash count at `time`.
  };

  explicit RateMeter(Seconds window = default_window) : window_(window) {}

  /// Call when the device resumes after being idle.
  void start(Time time);

  void add(u64 hash_count) { total_hash_count_ += hash_count; }
  void mark(Time time);

  const Mark& last_mark() const { return last_mark_; }

  /// In H/s, over about the last window. 0 once the next mark is overdue.
  double get_recent_rate(Time time) const;

  /// In H/s, over the whole run. The time up to the first mark is excluded as warm-up, unless that
  /// is the only mark.
  double get_mean_rate() const;

 private:
  bool is_overdue(Time time) const;
  double compute_rate_since(const Mark& start_mark) const;

  Seconds window_;
  u64 total_hash_count_ = 0;
  std::deque<Mark> history_;
  std::optional<Mark> first_mark_;
  Mark last_mark_;
  Seconds last_interval_{0};
};

}  // namespace sluice
