#pragma once

#include <functional>
#include <thread>

#include "host/util/time.hpp"

namespace sluice::test {

/// Polls until `predicate` holds. Returns false after 120 s, far more than a slow machine needs.
inline bool wait_until(const std::function<bool()>& predicate) {
  const Time deadline = now() + Seconds{120};
  while (!predicate()) {
    if (now() > deadline) return false;
    std::this_thread::sleep_for(Seconds{0.005});
  }
  return true;
}

}  // namespace sluice::test
