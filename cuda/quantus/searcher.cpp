#include "cuda/quantus/searcher.hpp"

#include "algos/quantus/algorithm.hpp"
#include "algos/quantus/sponge.hpp"
#include "cuda/quantus/search_launch.hpp"
#include "cuda/runtime/batched_searcher.hpp"
#include "cuda/runtime/launch_config.hpp"

namespace sluice::gpu {
namespace quantus {
namespace {

/// The values of `pipe_policy_parameter`. The tuning cache stores them.
enum KernelIndex : u8 { integer_kernel, tensor_kernel };

std::vector<TuningParameter> list_parameters(const GpuInfo& gpu_info,
                                             const QuantusAlgorithm& /*algorithm*/) {
  // Compute capability 7.5 includes the GTX 16 series, which has no tensor cores.
  const TuningParameter kernel{pipe_policy_parameter,
                               gpu_info.major >= 8 ? tensor_kernel : integer_kernel,
                               {integer_kernel, tensor_kernel}};
  return {kernel, {hashes_per_thread_parameter, 16, {2, 4, 8, 16, 32}}};
}

SearchKernel select_kernel(u32 kernel_index) {
  return kernel_index == tensor_kernel ? get_tensor_kernel() : get_integer_kernel();
}

class QuantusSearcher final : public BatchedSearcher {
 public:
  QuantusSearcher(const GpuInfo& gpu_info, const QuantusAlgorithm& /*algorithm*/,
                  const LaunchOptions& options)
      : BatchedSearcher(
            options.batch_hashes_or(gpu_info.multiprocessor_count * batch_hashes_per_sm),
            batches_in_flight),
        kernel_(select_kernel(options.tuning.at(pipe_policy_parameter))),
        resident_threads_(u64{gpu_info.multiprocessor_count} * block_threads),
        max_hashes_per_thread_(options.tuning.at(hashes_per_thread_parameter)) {
    const Stream stream;
    stream.copy_async(coefficients_.data(), tables_.tiles.data(), tables_.tiles.size());
    stream.synchronize();
  }

 private:
  /// 10 to 25 ms on any GPU: the longest that a share waits for its batch.
  static constexpr u64 batch_hashes_per_sm = 1 << 17;

  /// While one batch is filtered, one runs and another is ready to fill the GPU as that one drains.
  static constexpr std::size_t batches_in_flight = 3;

  void prepare_batch(const Batch& batch, const Work& next_work) override {
    if (next_work.input.bytes != batch.work.input.bytes)
      midstates_[batch.slot] = compute_midstate(next_work.input.bytes);
  }

  void launch_kernels(const Batch& batch, NonceRange nonces) override {
    // A small batch gets fewer hashes per thread, so that it still uses every multiprocessor.
    const auto tile_nonces =
        static_cast<u32>(block_threads * std::clamp<u64>(nonces.count / resident_threads_, 1,
                                                         max_hashes_per_thread_));
    batch.stream.launch_kernel(kernel_, divide_rounding_up(nonces.count, tile_nonces),
                               block_threads,
                               {batch.output, nonces, tile_nonces, coefficients_.data(),
                                compute_first_sbox_input(midstates_[batch.slot]), tables_.addends});
  }

  void complete_candidates(const Batch& batch, std::size_t candidate_count,
                           const ThrustContext& context) override {
    compute_exact_digests(context, midstates_[batch.slot],
                          batch.candidates.span().first(candidate_count));
  }

  SearchKernel kernel_;
  u64 resident_threads_;
  u64 max_hashes_per_thread_;
  RoundTables tables_ = make_round_tables();
  DeviceBuffer<CoefficientTile> coefficients_{tables_.tiles.size()};
  std::array<State, batches_in_flight> midstates_{};
};

}  // namespace
}  // namespace quantus

SearcherFamily make_quantus_family() {
  return make_searcher_family<quantus::QuantusAlgorithm>(
      quantus::list_parameters, construct_searcher<quantus::QuantusSearcher>);
}

}  // namespace sluice::gpu
