#include "algos/registry.hpp"
#include "cuda/chain/launch_config.hpp"
#include "cuda/chain/lyra2_storage.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu_models.hpp"

namespace sluice::test {
namespace {

int get_architecture(const gpu::GpuInfo& gpu_info) {
  return (10 * gpu_info.major) + gpu_info.minor;
}

/// The number of blocks with `block_bytes` of shared memory that fit a multiprocessor. From Ampere
/// on, the driver reserves 1 KiB for each.
u32 count_resident_blocks(const gpu::GpuInfo& gpu_info, u32 block_bytes) {
  const u32 driver_bytes = gpu_info.major >= 8 ? 1024 : 0;
  return (gpu_info.shared_bytes + driver_bytes) / (block_bytes + driver_bytes);
}

gpu::StageOverlap resolve_overlap(std::string_view name, const TuningValues& overrides = {}) {
  const gpu::GpuInfo gpu_info = get_gpu_model("RTX 3060");
  const chain::ChainParams& chain_params =
      dynamic_cast<const chain::ChainAlgorithm&>(*find_algorithm(name)).get_params();
  const LaunchOptions options{
      .tuning = resolve_tuning(gpu::list_chain_parameters(gpu_info, chain_params), overrides)};
  return gpu::make_chain_launch_config(chain_params, gpu_info.multiprocessor_count,
                                       gpu_info.memory_bytes, options)
      .overlap;
}

}  // namespace

TEST_CASE("exactly one block of a lookup stage fits a multiprocessor") {
  const gpu::GpuInfo gpu_info =
      get_gpu_model(GENERATE("RTX 2060", "RTX 3060", "RTX 3080", "RTX 4090", "RTX 5090", "H200"));
  CAPTURE(gpu_info.name);
  CHECK(count_resident_blocks(gpu_info, gpu::get_lookup_bytes(get_architecture(gpu_info))) == 1);
}

TEST_CASE("Lyra2's 8 by 8 matrices leave four resident warps, or two on Turing and Blackwell") {
  const gpu::GpuInfo gpu_info =
      get_gpu_model(GENERATE("RTX 2060", "RTX 3060", "RTX 3080", "RTX 4090", "RTX 5090", "H200"));
  const u32 warp_bytes = gpu::count_lyra2_shared_rows(get_architecture(gpu_info)) * 6 * 1024;
  CAPTURE(gpu_info.name);
  CHECK(count_resident_blocks(gpu_info, warp_bytes) ==
        (gpu_info.major == 7 || gpu_info.major == 12 ? 2 : 4));
}

TEST_CASE("stages overlap in the chains that have both lookup and arithmetic stages") {
  using enum gpu::StageOverlap;
  for (const char* name : {"x11", "x16r", "quark", "tribus"}) {
    CAPTURE(name);
    CHECK(resolve_overlap(name) == on);
    CHECK(resolve_overlap(name, {{"stage_overlap", 0}}) == off);
  }
  for (const char* name : {"groestl", "penta", "scrypt"}) {
    CAPTURE(name);
    CHECK(resolve_overlap(name, {{"stage_overlap", 1}}) == off);
  }
  CHECK(resolve_overlap("allium") == off);
  CHECK(resolve_overlap("myr-gr") == off);
}

}  // namespace sluice::test
