#pragma once

#include <algorithm>
#include <cmath>

#include "host/util/time.hpp"

namespace sluice {

inline constexpr Seconds max_retry_delay{30};

/// Returns 2^`failure_count` seconds, at most `max_retry_delay`.
inline Seconds get_backoff_delay(unsigned failure_count) {
  return std::min(Seconds{std::exp2(failure_count)}, max_retry_delay);
}

}  // namespace sluice
