#include "cuda/pearl/launch_config.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu_models.hpp"

namespace sluice::test {
namespace {

gpu::pearl::ProductLaunchConfig make_default_pearl_config(const gpu::GpuInfo& gpu_info,
                                                          bool builds_wgmma_kernel = true) {
  return gpu::pearl::make_launch_config(
      gpu_info, resolve_tuning(gpu::pearl::list_parameters(gpu_info, builds_wgmma_kernel), {}));
}

}  // namespace

TEST_CASE("pearl: the default product fills a GeForce GPU, and fits its caches and memory") {
  const auto [name, l2_cache_mebibytes, shared_kibibytes] =
      GENERATE(table<const char*, u64, u32>({{"RTX 2060", 3, 48},
                                             {"RTX 3060", 3, 72},
                                             {"RTX 3080", 5, 72},
                                             {"RTX 4090", 72, 72},
                                             {"RTX 5090", 96, 72}}));
  CAPTURE(name);
  const gpu::GpuInfo gpu_info = get_gpu_model(name);
  const gpu::pearl::ProductLaunchConfig config = make_default_pearl_config(gpu_info);
  CHECK(config.kernel == gpu::pearl::mma_kernel);
  CHECK(config.shared_bytes == shared_kibibytes << 10);

  const u32 tile_count = config.shape.get_tile_count();
  CHECK(config.get_block_count({0, 0, tile_count}) == gpu_info.multiprocessor_count);
  // The multiprocessors that have no last part then idle for under 2.5% of the launch.
  CHECK(tile_count / config.geometry.get_part_tiles() >= 40 * gpu_info.multiprocessor_count);

  CHECK(u64{config.shape.row_count} * pearl::search::inner_size <= (l2_cache_mebibytes << 20) / 2);
  CHECK(config.get_matrix_bytes() <= 600 << 20);
}

TEST_CASE("pearl: the wgmma kernel is the default on Hopper if the build has it") {
  const gpu::GpuInfo h200 = get_gpu_model("H200");
  CHECK(make_default_pearl_config(h200).kernel == gpu::pearl::wgmma_kernel);
  CHECK(make_default_pearl_config(h200).shared_bytes == 4 * ((56 << 10) + 16));
  CHECK(make_default_pearl_config(h200, false).kernel == gpu::pearl::mma_kernel);
}

TEST_CASE("pearl: every row count that --tune tries is a whole number of parts") {
  const TuningParameter rows = gpu::pearl::list_parameters(get_gpu_model("H200"), true).at(1);
  REQUIRE(rows.name == gpu::pearl::row_count_parameter);
  for (const u32 row_count : rows.values) {
    CHECK(row_count % gpu::pearl::mma_geometry.get_part_rows() == 0);
    CHECK(row_count % gpu::pearl::wgmma_geometry.get_part_rows() == 0);
  }
}

TEST_CASE("pearl: a short range has one cluster for each part that it overlaps") {
  const gpu::pearl::ProductLaunchConfig config = make_default_pearl_config(get_gpu_model("H200"));
  CHECK(config.get_block_count({0, 5, 6}) == 2);
  CHECK(config.get_block_count({0, 768, 1536}) == 2);
  CHECK(config.get_block_count({0, 767, 1537}) == 6);
}

}  // namespace sluice::test
