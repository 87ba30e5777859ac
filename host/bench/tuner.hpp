#pragma once

#include <functional>

#include "algos/tuning.hpp"

namespace sluice::bench {

struct TuningResult {
  TuningValues tuning;
  double rate = 0;
  double default_rate = 0;
};

/// Returns the hash rate with the given values, or 0 if the trial failed.
using TrialFunction = std::function<double(const TuningValues&)>;

/// The maximum count of trials that `search_tuning` runs.
std::size_t get_max_trial_count(std::span<const TuningParameter> parameters);

/// Coordinate search: tries each parameter's values, with the others at their best so far. The
/// result must beat the defaults again in a second pair of trials, which rejects noise. A failed
/// trial indicates a faulty or busy GPU, and ends the search with a `rate` of 0.
TuningResult search_tuning(std::span<const TuningParameter> parameters,
                           const TrialFunction& run_trial);

}  // namespace sluice::bench
