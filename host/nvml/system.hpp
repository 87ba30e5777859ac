#pragma once

#include <string>

#include "algos/portable.hpp"

namespace sluice {

/// The host's properties and sensor readings. An unreadable value is zero.
struct SystemReadings {
  std::string kernel;
  u32 cpu_threads = 0;
  u32 cpu_celsius = 0;
  u32 cpu_mhz = 0;
};

SystemReadings read_system();

}  // namespace sluice
