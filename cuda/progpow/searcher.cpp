#include "cuda/progpow/searcher.hpp"

#include "algos/progpow/algorithm.hpp"
#include "algos/progpow/program.hpp"
#include "cuda/dataset/searcher.hpp"
#include "cuda/progpow/launch_config.hpp"
#include "cuda/progpow/search_launch.hpp"
#include "cuda/runtime/compiled_kernel.hpp"

namespace sluice::gpu {

/// The PTX that nvcc generated from kernel_template.cu.
const char* get_progpow_ptx_template();

namespace {

class ProgPowSearcher final : public DatasetSearcher {
 public:
  ProgPowSearcher(const GpuInfo& gpu_info, const progpow::ProgPowAlgorithm& algorithm,
                  const LaunchOptions& options)
      : DatasetSearcher(gpu_info, algorithm, options, 1 << 15),
        params_(algorithm.get_params()),
        multiprocessor_count_(gpu_info.multiprocessor_count),
        table_copies_(options.tuning.at(table_copies_parameter)),
        hashes_per_thread_(options.tuning.at(hashes_per_thread_parameter)),
        kernels_(
            cached_period_count,
            bind_to_device(gpu_info, std::bind_front(&ProgPowSearcher::compile_kernel, this))) {}
  ProgPowSearcher(ProgPowSearcher&&) = delete;

  /// After an error, batches may still be running the kernels that are about to be unloaded.
  ~ProgPowSearcher() override { cudaDeviceSynchronize(); }

  void prepare_epoch(const Input& input, const ProgressCallback& progress) override {
    kernels_.prefetch(params_.get_period(input.height));
    DatasetSearcher::prepare_epoch(input, progress);
  }

  void prefetch_next_epoch(const Input& input) override {
    kernels_.prefetch(params_.get_period(input.height) + 1);
    DatasetSearcher::prefetch_next_epoch(input);
  }

 private:
  using Kernel = std::shared_ptr<const CompiledKernel>;

  /// The current period, the next one, and the previous one for a chain reorganisation.
  static constexpr std::size_t cached_period_count = 3;

  /// A larger table is shared by a larger block, which keeps the occupancy constant.
  u32 get_block_threads() const { return std::max(256U, 128 * table_copies_); }

  /// On the GPUs that need the largest table, one read for each hash does not saturate the memory.
  /// The registers that a variant leaves unused then hold a second hash.
  u32 get_concurrent_hash_count() const {
    if (get_block_threads() != ProgPowLaunch::max_threads) return 1;
    return std::min(progpow::max_register_count / params_.register_count,
                    ProgPowLaunch::max_concurrent_hashes);
  }

  Kernel compile_kernel(u64 period, const ProgressCallback& /*progress*/) const {
    using enum progpow::Program::Steps;
    const progpow::Program program{params_, period};
    const Cubin cubin =
        compile_ptx(get_progpow_ptx_template(),
                    {{"MIXING_STEPS", program.generate_ptx(mixing)},
                     {"DATASET_STEPS", program.generate_ptx(dataset)},
                     {"REGISTER_COUNT", std::to_string(params_.register_count)},
                     {"ROUND_COUNT", std::to_string(params_.round_count)},
                     {"TABLE_COPY_COUNT", std::to_string(table_copies_)},
                     {"CONCURRENT_HASH_COUNT", std::to_string(get_concurrent_hash_count())}});
    return std::make_shared<const CompiledKernel>(cubin, "search_progpow",
                                                  table_copies_ * progpow_table_bytes);
  }

  void prepare_batch(const Batch& batch, const Work& next_work) override {
    batch_kernels_[batch.slot] = kernels_.get(params_.get_period(next_work.input.height));
  }

  void launch_kernels(const Batch& batch, NonceRange nonces) override {
    const u32 block_threads = get_block_threads();
    // A small launch has small tiles, so that it still occupies every multiprocessor.
    const auto hashes_per_thread = static_cast<u32>(
        std::clamp<u64>(nonces.count / (u64{ProgPowLaunch::max_threads} * multiprocessor_count_), 1,
                        hashes_per_thread_));
    batch_kernels_[batch.slot]->launch_kernel(
        batch.stream, divide_rounding_up(nonces.count, block_threads * hashes_per_thread),
        block_threads,
        ProgPowLaunch{make_launch(batch, nonces, progpow::entry_nodes), hashes_per_thread,
                      params_.keccak_layout});
  }

  const progpow::ProgPowParams& params_;
  u32 multiprocessor_count_;
  u32 table_copies_;
  u32 hashes_per_thread_;
  ResourceCache<u64, CompiledKernel> kernels_;  // By period.
  std::array<Kernel, batches_in_flight> batch_kernels_;
};

}  // namespace

SearcherFamily make_progpow_family() {
  return make_searcher_family<progpow::ProgPowAlgorithm>(list_progpow_parameters,
                                                         construct_searcher<ProgPowSearcher>);
}

}  // namespace sluice::gpu
