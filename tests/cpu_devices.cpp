#include "host/cpu/cpu_searcher.hpp"
#include "tests/support/devices.hpp"

namespace sluice::test {

std::vector<Device> list_test_devices() {
  std::vector<Device> devices;
  CpuFeatures features = CpuFeatures::detected();
  const auto add_device = [&](const std::string& name) {
    devices.push_back({"CPU #0", name, std::bind_front(cpu::make_searcher, features)});
  };
  add_device("all of the CPU's features");
  if (std::exchange(features.avx512, false)) add_device("no AVX-512");
  if (std::exchange(features.sha, false)) add_device("no SHA extensions");
  features = {};
  add_device("no optional CPU features");
  return devices;
}

}  // namespace sluice::test
