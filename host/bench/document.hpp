// The document that --json writes and --compare reads.
#pragma once

#include "host/bench/measurement.hpp"
#include "host/mining/device.hpp"
#include "host/util/json.hpp"

namespace sluice::bench {

Json convert_tuning_to_json(const TuningValues& tuning);

Json make_document(const Json& settings, std::span<const Device> devices,
                   std::span<const Measurement> measurements);

/// Reads the successful results, with only the members that a comparison uses. Throws
/// InvalidInputError.
std::vector<Measurement> read_measurements(const std::string& path);

}  // namespace sluice::bench
