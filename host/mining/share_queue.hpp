#pragma once

#include <variant>

#include "host/mining/job.hpp"
#include "host/util/channel.hpp"

namespace sluice {

/// A Channel of shares in which those that solve a block go first. Each of the two kinds has the
/// full `capacity`, so a block never waits for ordinary shares to leave.
class ShareQueue {
 public:
  explicit ShareQueue(std::size_t capacity) : blocks_(capacity), shares_(capacity) {}

  void push(Share share, const std::stop_token& stop) {
    Channel<Share>& channel = share.solves_block() ? blocks_ : shares_;
    channel.push(std::move(share), stop);
    item_tokens_.push({}, stop);
  }

  std::optional<Share> pop(const std::stop_token& stop) {
    return item_tokens_.pop(stop) ? take_front() : std::nullopt;
  }

  std::optional<Share> try_pop() { return item_tokens_.try_pop() ? take_front() : std::nullopt; }

  /// Whether the next share to be popped solves a block.
  bool has_block() const { return blocks_.size() != 0; }

  std::size_t size() const { return item_tokens_.size(); }
  std::size_t get_free_capacity() const {
    return std::min(blocks_.get_free_capacity(), shares_.get_free_capacity());
  }

 private:
  std::optional<Share> take_front() {
    return blocks_.try_pop().or_else([&] { return shares_.try_pop(); });
  }

  Channel<Share> blocks_;
  Channel<Share> shares_;
  Channel<std::monostate> item_tokens_{~std::size_t{0}};  // One for each item of both channels.
};

}  // namespace sluice
