#include "host/pool/client_stats.hpp"

#include <format>

#include "host/mining/intensity.hpp"
#include "host/util/version.hpp"

namespace sluice {

Json make_client_stats(const DeviceStats& stats, const Algorithm& algorithm) {
  const Device& device = *stats.device;
  const gpu::GpuInfo gpu_info = device.gpu_info.value_or(gpu::GpuInfo{});
  const SensorReadings& readings = stats.readings;
  return Json::object(
      {{"algo", algorithm.name},
       {"type", device.gpu_info ? "gpu" : "cpu"},
       {"device", device.name},
       {"vendorid", std::format("{:04x}:{:04x}", stats.identity.vendor, stats.identity.product)},
       {"arch", std::format("{}{}", gpu_info.major, gpu_info.minor)},
       {"freq", gpu_info.clock_mhz},
       {"memf", gpu_info.memory_clock_mhz},
       {"curr_freq", readings.clock_mhz.value_or(0)},
       {"curr_memf", readings.memory_clock_mhz.value_or(0)},
       {"power", readings.milliwatts.value_or(0) / 1000},
       {"plimit", readings.milliwatt_limit.value_or(0) / 1000},
       {"khashes", stats.recent_rate / 1000},
       {"intensity", compute_intensity(stats.batch_hashes)},
       {"throughput", stats.batch_hashes},
       {"client", user_agent},
       {"os", "linux"},
       {"driver", stats.identity.driver}});
}

}  // namespace sluice
