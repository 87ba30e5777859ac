#include "host/util/output_queue.hpp"

#include <utility>

namespace sluice {

void OutputQueue::post(std::size_t byte_count, bool has_priority, std::function<void()> write) {
  constexpr std::size_t overhead_bytes = 128;
  const std::scoped_lock lock{mutex_};
  if (!has_thread_) {
    write();
  } else if (queued_bytes_ >= max_queued_bytes * (has_priority ? 2 : 1)) {
    ++entries_.back().drop_count;
  } else {
    queued_bytes_ +=
        entries_.emplace_back(byte_count + overhead_bytes, std::move(write)).byte_count;
    changed_.notify_all();
  }
}

void OutputQueue::start_thread() {
  const std::scoped_lock lock{mutex_};
  thread_ = std::jthread{[this](const std::stop_token& stop) { run_writes(stop); }};
  has_thread_ = true;
}

void OutputQueue::flush() {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [&] { return entries_.empty(); });
}

void OutputQueue::stop_thread() {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [&] { return entries_.empty(); });
  has_thread_ = false;
  lock.unlock();
  thread_ = {};
}

void OutputQueue::run_writes(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (changed_.wait(lock, stop, [&] { return !entries_.empty(); })) {
    Entry& entry = entries_.front();
    lock.unlock();
    entry.write();
    lock.lock();
    if (entry.drop_count != 0) {
      entry.write = std::bind_front(report_drops_, std::exchange(entry.drop_count, 0));
      continue;
    }
    queued_bytes_ -= entry.byte_count;
    entries_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace sluice
