#pragma once

#include "host/mining/device.hpp"

namespace sluice::test {

/// Each test program defines this: sluice_tests returns every CPU engine, and sluice_gpu_tests
/// every GPU policy. The first device is sluice's default.
std::vector<Device> list_test_devices();

inline bool is_gpu(const Device& device) { return device.label.starts_with("GPU"); }
inline bool is_testing_gpu() { return is_gpu(list_test_devices().front()); }

}  // namespace sluice::test
