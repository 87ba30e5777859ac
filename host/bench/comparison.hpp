#pragma once

#include "host/bench/measurement.hpp"
#include "host/util/log.hpp"

namespace sluice::bench {

/// The entry of `baseline` with the algorithm, device label and version rolling of `current`, or
/// null.
const Measurement* find_baseline(std::span<const Measurement> baseline, const Measurement& current);

/// Logs each change of rate. Returns the count of regressions beyond the noise threshold.
std::size_t log_comparison(const Log& log, std::span<const Measurement> baseline,
                           std::span<const Measurement> current);

/// Logs and counts the entries of `baseline` whose algorithm is in `current` but whose device is
/// not.
std::size_t count_missing_devices(const Log& log, std::span<const Measurement> baseline,
                                  std::span<const Measurement> current);

}  // namespace sluice::bench
