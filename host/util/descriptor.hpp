// File descriptors, and waiting on them.
#pragma once

#include <poll.h>

#include <span>
#include <utility>

#include "host/util/time.hpp"

namespace sluice {

/// Returns `result`. If it is -1, throws FatalError with `call` and the `errno` message.
int check_system_call(int result, const char* call);

/// The time until `deadline` in milliseconds, clamped to [0, 1 hour].
int get_poll_timeout_ms(Time deadline);

class Descriptor {
 public:
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  Descriptor(Descriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor();

  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

/// An eventfd with which any thread can interrupt another's wait. A signal stays pending until it
/// is cleared.
class Wakeup {
 public:
  Wakeup();

  void signal() const;

  /// For an external `poll`: readable from `signal` until `clear`.
  int descriptor() const { return event_.get(); }
  void clear() const;

  /// Blocks until a signal, `deadline`, or an event on one of `descriptors`, whose `revents` it
  /// sets. Clears the signal.
  void wait_until(Time deadline, std::span<pollfd> descriptors = {}) const;

 private:
  Descriptor event_;
};

}  // namespace sluice
