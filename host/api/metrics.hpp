// The document at /metrics, in Prometheus's text format.
#pragma once

#include "host/mining/stats.hpp"

namespace sluice::api {

/// These metrics identify a pool only by its index.
std::string format_public_metrics(const Snapshot& snapshot);

/// Returns the metric that maps pool indices to names.
std::string format_confidential_metrics(const Snapshot& snapshot);

}  // namespace sluice::api
