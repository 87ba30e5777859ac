#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace sluice {

/// Serializes the writes to one output, which may block. Between `start_thread` and `stop_thread`
/// they run on a thread of its own and `post` never waits; otherwise they run inside `post`.
class OutputQueue {
 public:
  /// A write is dropped while this many bytes are queued; a priority write, at twice as many.
  static constexpr std::size_t max_queued_bytes = 4 << 20;

  /// `report_drops` runs as a write, in the position of the writes that were dropped.
  explicit OutputQueue(std::function<void(std::size_t drop_count)> report_drops)
      : report_drops_(std::move(report_drops)) {}

  void post(std::size_t byte_count, bool has_priority, std::function<void()> write);

  void start_thread();

  /// Waits until every queued write has run.
  void flush();

  /// Flushes first.
  void stop_thread();

 private:
  struct Entry {
    std::size_t byte_count;
    std::function<void()> write;
    std::size_t drop_count = 0;  ///< The writes that were dropped directly after this one.
  };

  void run_writes(const std::stop_token& stop);

  std::function<void(std::size_t)> report_drops_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Entry> entries_;  // The front one stays until it has run.
  std::size_t queued_bytes_ = 0;
  bool has_thread_ = false;
  std::jthread thread_;
};

}  // namespace sluice
