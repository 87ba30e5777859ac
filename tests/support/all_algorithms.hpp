#pragma once

#include <future>

#include "algos/cryptonight/algorithm.hpp"
#include "algos/equihash/algorithm.hpp"
#include "algos/ghostrider/algorithm.hpp"
#include "algos/registry.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace sluice::test {

/// Throws `message` unless `condition` holds. Catch2's assertions are not thread-safe.
inline void expect(bool condition, const std::string& message) {
  if (!condition) throw std::runtime_error(message);
}

/// Runs `check` for each of `algorithms`. On a GPU the CryptoNight variants run concurrently, since
/// one such hash takes it a second even when it is idle. The batches are small enough for all of
/// them to fit.
inline void check_all_algorithms(Device device,
                                 const std::function<void(const Device&, const Algorithm&)>& check,
                                 std::span<const Algorithm* const> algorithms = get_registry()) {
  device.launch.blocks = 3;
  device.launch.threads_per_block = 7;
  std::vector<std::future<void>> futures;
  for (const Algorithm* algorithm : algorithms) {
    // One nonce of a full-size Equihash takes a CPU several seconds and gigabytes.
    const bool is_equihash = is_in_family<equihash::EquihashAlgorithm>(*algorithm);
    if (is_equihash && !is_gpu(device)) algorithm = find_algorithm("equihash:96_5");
    const bool is_slow = is_in_family<cryptonight::CryptoNightAlgorithm>(*algorithm) ||
                         is_in_family<ghostrider::GhostRiderAlgorithm>(*algorithm);
    const u64 small_batch = algorithm->get_epoch_key(0) ? 16 : 256;
    const u64 slow_batch = is_gpu(device) ? 0 : 2;  // 0: that of `blocks`.
    device.launch.batch_hashes = is_slow ? slow_batch : small_batch;
    if (is_equihash) device.launch.batch_hashes = 0;
    const auto policy = is_slow && is_gpu(device) ? std::launch::async : std::launch::deferred;
    futures.push_back(std::async(policy, check, device, std::cref(*algorithm)));
  }
  for (std::size_t i = 0; i < futures.size(); ++i) {
    CAPTURE(device.name, algorithms[i]->name);
    CHECK_NOTHROW(futures[i].get());
  }
}

}  // namespace sluice::test
