#include "host/app/device_manager.hpp"

#include "host/app/devices.hpp"
#include "host/app/process.hpp"
#include "host/mining/light_cache_prefetch.hpp"
#include "host/util/stop.hpp"
#include "host/verthash/data_file.hpp"

namespace sluice {
namespace {

/// Performs every fork. Returns null if no option changes a GPU setting.
std::unique_ptr<SettingsRestorer> fork_before_threads(const Options& options, const Log& log) {
  set_up_process(options.process, log);
  if (!options.gpus.changes_settings()) return nullptr;
  return std::make_unique<SettingsRestorer>(log);
}

}  // namespace

DeviceManager::DeviceManager(const Options& options, const Log& log, Restarter* restarter,
                             const Algorithm* first_algorithm)
    : options_(options),
      log_(log),
      restorer_(fork_before_threads(options, log)),
      shutdown_controller_(restarter),
      verthash_data_(verthash::make_data_store(options.verthash_data_path, log)),
      devices_(prepare_devices(first_algorithm)) {}

std::vector<Device> DeviceManager::prepare_devices(const Algorithm* first_algorithm) {
  if (first_algorithm != nullptr) prefetch_light_caches(*first_algorithm);
  // A faulty GPU can hang the first driver calls. They are slow on a large rig, so the timeout is
  // tripled.
  const std::jthread watchdog{[this](const std::stop_token& stop) {
    const std::optional<Seconds> timeout = options_.miner.watchdog_timeout;
    if (!timeout || !sleep_for(3 * *timeout, stop)) return;
    shutdown_controller_.request(ExitCode::error, EndCause::device_failure);
    log_(LogLevel::error, "Driver initialization timed out after {:g} s (3 times --watchdog)",
         3 * timeout->count());
  }};
  std::vector<Device> devices = open_devices(options_, log_);
  const LogLevel level = options_.gpus.changes_settings() ? LogLevel::warning : LogLevel::debug;
  if (!devices.front().gpu_info) {
    log_(level, "Clock, power limit and fan options do not apply to the CPU");
    return devices;
  }
  const Expected<Nvml> library = Nvml::load();
  if (!library) {
    log_(std::min(level, LogLevel::info),
         "NVML is unavailable, so sensors, clocks, power limits and fan control are disabled: {}",
         library.error());
    return devices;
  }
  nvml_ = *library;
  if (restorer_) attach_controllers(devices);
  return devices;
}

/// The workers of one GPU share its controller.
void DeviceManager::attach_controllers(std::span<Device> devices) {
  for (Device& device : devices) {
    const std::string& pci_address = device.gpu_info.value().pci_address;
    const Expected<nvml::Device> handle = nvml_.value().get_handle(pci_address);
    if (!handle) {
      log_(LogLevel::warning, "{}: its settings cannot be changed: {}", device.label,
           handle.error());
      continue;
    }
    GpuController::Gpu gpu{device.label, pci_address, *handle, {}};
    for (const Device& other : devices) {
      if (other.gpu_info.value().pci_address == pci_address)
        gpu.worker_indices.push_back(other.worker_index);
    }
    device.control =
        &controllers_.try_emplace(pci_address, gpu, options_.gpus, *nvml_, *restorer_, log_)
             .first->second;
  }
}

}  // namespace sluice
