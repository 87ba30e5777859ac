#pragma once

#include "host/cli/options.hpp"
#include "host/mining/device.hpp"

namespace sluice {

/// Opens the selected devices, one per worker. Without a usable GPU, an offline command falls back
/// to the CPU and pool mining throws FatalError, so that a broken rig does not mine at CPU speed
/// unnoticed.
std::vector<Device> open_devices(const Options& options, const Log& log);

}  // namespace sluice
