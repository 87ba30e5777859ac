// Logs measurements. Lines that ccminer has keep its format, followed by sluice's own columns.
#pragma once

#include <span>

#include "host/bench/measurement.hpp"
#include "host/util/log.hpp"

namespace sluice::bench {

void log_measurement(const Log& log, const Measurement& measurement);

/// Logs one table per device.
void log_tables(const Log& log, std::span<const Measurement> measurements);

}  // namespace sluice::bench
