#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>

#include "host/util/time.hpp"

namespace sluice {

/// Bounded blocking queue. When it is full, producers block; no item is dropped.
template <class T>
class Channel {
 public:
  explicit Channel(std::size_t capacity) : capacity_(capacity) {}

  /// Blocks while the queue is full. If `stop` is requested, enqueues `item` beyond the capacity.
  void push(T item, const std::stop_token& stop) {
    std::unique_lock lock{mutex_};
    not_full_.wait(lock, stop, [&] { return items_.size() < capacity_; });
    items_.push_back(std::move(item));
    not_empty_.notify_one();
  }

  /// Blocks while the queue is empty. Returns `nullopt` once `stop` is requested and it is empty.
  std::optional<T> pop(const std::stop_token& stop) {
    std::unique_lock lock{mutex_};
    not_empty_.wait(lock, stop, [&] { return !items_.empty(); });
    return pop_front_locked();
  }

  std::optional<T> pop_until(Time deadline) {
    std::unique_lock lock{mutex_};
    not_empty_.wait_until(lock, deadline, [&] { return !items_.empty(); });
    return pop_front_locked();
  }

  std::optional<T> try_pop() {
    const std::scoped_lock lock{mutex_};
    return pop_front_locked();
  }

  std::size_t size() const {
    const std::scoped_lock lock{mutex_};
    return items_.size();
  }

  std::size_t get_free_capacity() const { return capacity_ - std::min(capacity_, size()); }

 private:
  std::optional<T> pop_front_locked() {
    if (items_.empty()) return std::nullopt;
    std::optional<T> item{std::move(items_.front())};
    items_.pop_front();
    not_full_.notify_one();
    return item;
  }

  std::size_t capacity_;
  mutable std::mutex mutex_;
  std::condition_variable_any not_full_;
  std::condition_variable_any not_empty_;
  std::deque<T> items_;
};

}  // namespace sluice
