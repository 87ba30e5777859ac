#pragma once

#include "host/mining/miner.hpp"
#include "host/nvml/nvml.hpp"
#include "host/util/hysteresis_limit.hpp"

namespace sluice {

/// Copies the GPUs' sensor readings to the statistics, and pauses a GPU above the temperature
/// limit. It runs on its own thread, since an NVML call on a faulty GPU can block.
class SensorMonitor {
 public:
  /// If `nvml` is unset, no sensor is read.
  SensorMonitor(Miner& miner, const std::optional<Nvml>& nvml, const HysteresisLimit& temperature,
                const Log& log);

 private:
  struct MonitoredGpu {
    std::size_t device_index;
    nvml::Device handle;
    bool is_too_hot = false;
    bool is_unreadable = false;
    std::optional<u64> last_millijoules{};
    std::optional<double> joules{};

    void accumulate_energy(u64 millijoules);
  };

  void poll_sensors(MonitoredGpu& monitored);
  void warn_missing_sensor(const Device& device) const;

  Miner& miner_;
  std::optional<Nvml> nvml_;
  HysteresisLimit temperature_;
  const Log& log_;
  std::vector<MonitoredGpu> gpus_;
  std::jthread thread_;
};

}  // namespace sluice
