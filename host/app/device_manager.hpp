#pragma once

#include "algos/verthash/data_store.hpp"
#include "host/app/shutdown_controller.hpp"
#include "host/cli/options.hpp"
#include "host/nvml/gpu_controller.hpp"

namespace sluice {

/// Sets up the process and opens the selected devices, for any number of mining sessions. It may
/// fork and it blocks signals, so construct it before any other thread starts.
class DeviceManager {
 public:
  /// `restarter` is as for ShutdownController. The self-test data of `first_algorithm`, if it is
  /// not null, is built while the driver initializes.
  DeviceManager(const Options& options, const Log& log, Restarter* restarter = nullptr,
                const Algorithm* first_algorithm = nullptr);

  const Options& options() const { return options_; }
  const std::vector<Device>& devices() const { return devices_; }
  const std::optional<Nvml>& nvml() const { return nvml_; }
  ShutdownController& shutdown_controller() { return shutdown_controller_; }

 private:
  std::vector<Device> prepare_devices(const Algorithm* first_algorithm);
  void attach_controllers(std::span<Device> devices);

  const Options& options_;
  const Log& log_;
  std::unique_ptr<SettingsRestorer> restorer_;
  ShutdownController shutdown_controller_;
  // Drains while `shutdown_controller_` can still force the exit.
  Log::WriterThreads log_writers_{log_};
  verthash::DataStore verthash_data_;
  std::optional<Nvml> nvml_;
  std::map<std::string, GpuController> controllers_;  // By PCI address.
  std::vector<Device> devices_;
};

}  // namespace sluice
