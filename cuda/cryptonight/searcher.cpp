#include "cuda/cryptonight/searcher.hpp"

#include "algos/cryptonight/algorithm.hpp"
#include "cuda/cryptonight/random_loop.hpp"
#include "cuda/cryptonight/sponge_searcher.hpp"
#include "cuda/runtime/free_memory.hpp"

namespace sluice::gpu {
namespace {

class CryptoNightSearcher final : public SpongeSearcher {
 public:
  CryptoNightSearcher(const GpuInfo& gpu_info, const cryptonight::CryptoNightAlgorithm& algorithm,
                      const CryptoNightLaunchConfig& config, u32 bfactor)
      : SpongeSearcher(config, bfactor), algorithm_(algorithm), random_loops_(gpu_info) {}

  void prefetch_next_epoch(const Input& input) override {
    if (has_random_program(input)) random_loops_.prefetch_kernel(input.height + 1);
  }

 private:
  bool has_random_program(const Input& input) const {
    return algorithm_.select_variant(input).base == cryptonight::Base::random;
  }

  std::shared_ptr<const CompiledKernel> get_compiled_loop(const Input& input) override {
    return has_random_program(input) ? random_loops_.get_kernel(input.height) : nullptr;
  }

  cryptonight::Base launch_hashes(const Batch& batch, u32 hash_count) const override {
    const cryptonight::Variant& variant = algorithm_.select_variant(batch.work.input);
    batch.stream.launch_kernel(get_cryptonight_kernels(variant.base).absorb,
                               divide_rounding_up(hash_count, small_block_threads),
                               small_block_threads, batch.sponges.data(), hash_count,
                               cryptonight::Blob{batch.work.input.bytes},
                               static_cast<u32>(batch.work.nonces.first));
    launch_phases(batch, variant, hash_count);
    return variant.base;
  }

  const cryptonight::CryptoNightAlgorithm& algorithm_;
  RandomLoopCache random_loops_;
};

std::unique_ptr<Searcher> make_cryptonight_searcher(
    const GpuInfo& gpu_info, const cryptonight::CryptoNightAlgorithm& algorithm,
    const LaunchOptions& options) {
  set_fetch_granularity(options.tuning);
  return fit_to_free_memory([&](u64 free_bytes) {
    const CryptoNightLaunchConfig config = make_cryptonight_launch_config(
        algorithm.get_representative_variant(), gpu_info.multiprocessor_count, free_bytes, options);
    return std::make_unique<CryptoNightSearcher>(gpu_info, algorithm, config, options.bfactor);
  });
}

}  // namespace

SearcherFamily make_cryptonight_family() {
  return make_searcher_family<cryptonight::CryptoNightAlgorithm>(
      [](const GpuInfo& gpu_info, const cryptonight::CryptoNightAlgorithm& algorithm) {
        return list_cryptonight_parameters(gpu_info, algorithm.get_representative_variant());
      },
      make_cryptonight_searcher);
}

}  // namespace sluice::gpu
