#pragma once

#include <algorithm>
#include <optional>

namespace sluice {

/// The limit is exceeded from a reading above `max_value` until one at or below `resume_value`.
struct HysteresisLimit {
  std::optional<double> max_value{};
  std::optional<double> resume_value{};  ///< Defaults to `max_value`.

  bool is_exceeded(double reading, bool was_exceeded) const {
    return max_value &&
           reading > (was_exceeded ? std::min(resume_value.value_or(*max_value), *max_value)
                                   : *max_value);
  }
};

}  // namespace sluice
