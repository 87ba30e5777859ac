#include "algos/pearl/cpu_search.hpp"
#include "cuda/pearl/searcher.hpp"
#include "host/mining/self_test.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/known_answers.hpp"

namespace sluice::test {

TEST_CASE("pearl: each kernel finds exactly the CPU's winning tiles of small products") {
  list_test_devices();  // Skips the test if there is no GPU.
  gpu::GpuInfo gpu_info = gpu::find_gpus().front();
  gpu::select_gpu(gpu_info);
  gpu_info.multiprocessor_count = 5;  // Each block then computes several parts.
  const Algorithm& algorithm = get_algorithm_by_name("pearlhash");
  const std::array<pearl::ProductShape, 2> shapes{{{768, 512, 64, 256}, {768, 512, 16, 256}}};
  const Work work{get_known_input(algorithm),
                  {0x123456789abcdef, shapes[0].get_tile_count() + 1001},
                  {},
                  Target::from_hashes_per_share(20.0 * algorithm.hashes_per_nonce),
                  GENERATE(1U, 7U)};
  const gpu::SearcherFamily family = gpu::make_pearl_family();
  const TuningParameter kernels = family.list_parameters(gpu_info, algorithm).front();
  for (const u32 kernel : kernels.values) {
    CAPTURE(kernel, work.launch_count);
    const pearl::SearchSpace space{work.input.bytes, shapes.at(kernel)};
    std::vector<Solution> expected;
    pearl::search_tiles(space, work, {}, expected);
    space.attach_proofs(work.nonces.first, expected);
    std::ranges::sort(expected, BestFirst{});
    REQUIRE(expected.size() > 100);

    const LaunchOptions options{.tuning = {{"kernel", kernel}, {"rows", 768}, {"columns", 512}}};
    CHECK((family.make_searcher(gpu_info, algorithm, options)->search(work).solutions == expected));
  }
}

}  // namespace sluice::test
