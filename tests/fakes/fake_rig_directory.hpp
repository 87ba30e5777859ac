// A test controls and observes the fakes through files in the directory $FAKE_RIG.
#pragma once

#include "tests/harness/files.hpp"

namespace sluice::test {

/// No real machine has this PCI domain, so a real NVML would find none of the fake GPUs.
inline constexpr std::string_view fake_domain = "FFFF";
inline constexpr int first_fake_bus = 0x0a;

inline std::filesystem::path get_rig_file_path(const std::string& name) {
  const char* const directory = std::getenv("FAKE_RIG");
  return std::filesystem::path{directory != nullptr ? directory : "/nonexistent"} / name;
}

/// The file of one property, such as "0.temp". `gpu_index` is the CUDA index.
inline std::filesystem::path get_gpu_file_path(int gpu_index, const std::string& property) {
  return get_rig_file_path(std::to_string(gpu_index) + '.' + property);
}

}  // namespace sluice::test
