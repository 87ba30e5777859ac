#include "host/util/descriptor.hpp"

#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "host/util/errors.hpp"

namespace sluice {

int check_system_call(int result, const char* call) {
  if (result != -1) return result;
  throw FatalError(ExitCode::cannot_start, "{} failed: {}", call, get_errno_message());
}

int get_poll_timeout_ms(Time deadline) {
  constexpr double max_timeout_seconds = 3600;
  const double seconds = std::clamp((deadline - now()).count(), 0.0, max_timeout_seconds);
  return static_cast<int>(std::ceil(seconds * 1000));
}

Descriptor::~Descriptor() {
  if (descriptor_ >= 0) close(descriptor_);
}

Wakeup::Wakeup() : event_(check_system_call(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd")) {}

void Wakeup::signal() const { eventfd_write(event_.get(), 1); }

void Wakeup::wait_until(Time deadline, std::span<pollfd> descriptors) const {
  std::vector<pollfd> poll_set(descriptors.begin(), descriptors.end());
  poll_set.push_back({event_.get(), POLLIN, 0});
  poll(poll_set.data(), poll_set.size(), get_poll_timeout_ms(deadline));
  std::copy_n(poll_set.begin(), descriptors.size(), descriptors.begin());
  clear();
}

void Wakeup::clear() const {
  eventfd_t signal_count = 0;
  eventfd_read(event_.get(), &signal_count);
}

}  // namespace sluice
