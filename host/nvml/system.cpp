#include "host/nvml/system.hpp"

#include <sys/utsname.h>

#include <filesystem>
#include <fstream>
#include <thread>

namespace sluice {
namespace {

template <class Value>
Value read_value(const std::filesystem::path& file) {
  Value value{};
  std::ifstream{file} >> value;
  return value;
}

u32 read_cpu_millicelsius() {
  std::error_code ignored;
  for (const auto& chip : std::filesystem::directory_iterator{"/sys/class/hwmon", ignored}) {
    const auto driver = read_value<std::string>(chip.path() / "name");
    if (driver == "coretemp" || driver == "k10temp")
      return read_value<u32>(chip.path() / "temp1_input");
  }
  return 0;
}

}  // namespace

SystemReadings read_system() {
  utsname system{};
  uname(&system);
  return {system.release, std::thread::hardware_concurrency(), read_cpu_millicelsius() / 1000,
          read_value<u32>("/sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq") / 1000};
}

}  // namespace sluice
