#include "cuda/pearl/searcher.hpp"

#include "algos/pearl/algorithm.hpp"
#include "cuda/pearl/kernels.hpp"
#include "cuda/pearl/launch_config.hpp"
#include "cuda/runtime/batched_searcher.hpp"
#include "cuda/runtime/build_config.hpp"
#include "cuda/runtime/free_memory.hpp"

namespace sluice::gpu {
namespace pearl {
namespace {

using sluice::pearl::SearchSpace;
using sluice::pearl::TileRange;

const void* select_product_kernel(u32 kernel) {
  if constexpr (builds_hopper_kernels) {
    if (kernel == wgmma_kernel) return reinterpret_cast<const void*>(get_wgmma_kernel());
  }
  return reinterpret_cast<const void*>(get_mma_kernel());
}

/// The top word of `target` * `hashes_per_tile`, which saturates.
u32 compute_jackpot_limit(const Target& target) {
  const u128 top_words = (u64{target.limit.words[7]} << 32) | target.limit.words[6];
  return static_cast<u32>(std::min<u128>((top_words * search::hashes_per_tile) >> 32, ~0U));
}

constexpr std::size_t get_matrix_vectors(u32 row_count) {
  return std::size_t{panel_vectors} * (row_count / panel_rows);
}

class PearlSearcher final : public BatchedSearcher {
 public:
  PearlSearcher(const ProductLaunchConfig& config, const LaunchOptions& options)
      : BatchedSearcher(options.batch_hashes_or(config.shape.get_tile_count()), batches_in_flight),
        config_(config) {
    SLUICE_CUDA(cudaFuncSetAttribute(product_kernel_, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                     static_cast<int>(config.shared_bytes)));
    while (slots_.size() < batches_in_flight)
      slots_.push_back({DeviceBuffer<uint4>{get_matrix_vectors(config.shape.row_count)}});
  }

  bool is_ready_for(const Input& input) const override {
    return space_ && space_->has_header(input.bytes);
  }

  /// Commits to both matrices and adds the noise to B, which takes about a millisecond.
  void prepare_epoch(const Input& input, const ProgressCallback& /*progress*/) override {
    space_.emplace(input.bytes, config_.shape,
                   std::bind_front(&PearlSearcher::hash_segments, this));
    generate_matrix(setup_stream_, space_->get_source_b(), search::constant_prefix, b_.data(),
                    config_.shape.column_count);
    setup_stream_.synchronize();
    for (Slot& slot : slots_) slot.attempt.reset();
  }

 private:
  /// The noised A of one batch in flight.
  struct Slot {
    DeviceBuffer<uint4> a;
    std::optional<u64> attempt{};
    Hash seed{};
    DeviceBuffer<bool> is_claimed{1};
  };

  std::vector<Hash> hash_segments(const Hash& job_key, u32 count) const {
    setup_stream_.launch_kernel(get_segment_kernel(), count, search::chunks_per_segment, job_key,
                                segments_.data());
    std::vector<Hash> segments(count);
    setup_stream_.copy_async(segments.data(), segments_.data(), count);
    setup_stream_.synchronize();
    return segments;
  }

  void generate_matrix(const Stream& stream, const NoiseSource& source,
                       const search::Prefix& prefix, uint4* panels, u32 row_count) const {
    stream.launch_kernel(get_noise_kernel(config_.geometry.layout), row_count / panel_rows,
                         noise_threads, source, prefix, panels);
  }

  void launch_kernels(const Batch& batch, NonceRange nonces) override {
    Slot& slot = slots_[batch.slot];
    for (const TileRange& range : space_.value().split_range(batch.work.nonces.first, nonces)) {
      if (std::exchange(slot.attempt, range.attempt) != range.attempt) {
        const search::Prefix prefix = SearchSpace::make_prefix(range.attempt);
        const NoiseSource source = space_.value().derive_source_a(prefix);
        generate_matrix(batch.stream, source, prefix, slot.a.data(), config_.shape.row_count);
        slot.seed = source.seed;
      }
      batch.stream.launch_kernel(get_claim_kernel(), 1, 1, batch.output, range.end - range.begin,
                                 slot.is_claimed.data());
      launch_product(batch, slot, range);
    }
  }

  void launch_product(const Batch& batch, const Slot& slot, const TileRange& range) const {
    const ProductLaunch launch{.a = slot.a.data(),
                               .b = b_.data(),
                               .row_count = config_.shape.row_count,
                               .seed_a = slot.seed,
                               .attempt_nonce = range.attempt,
                               .begin_tile = range.begin,
                               .end_tile = range.end,
                               .jackpot_limit = compute_jackpot_limit(batch.work.target),
                               .is_claimed = slot.is_claimed.data(),
                               .output = batch.output};
    batch.stream.launch_untyped_kernel(product_kernel_, config_.get_block_count(range),
                                       config_.geometry.get_block_threads(), {&launch},
                                       config_.shared_bytes);
  }

  void attach_proofs(const Batch& batch, std::span<Solution> solutions) const override {
    space_.value().attach_proofs(batch.work.nonces.first, solutions);
  }

  ProductLaunchConfig config_;
  const void* product_kernel_ = select_product_kernel(config_.kernel);
  Stream setup_stream_;
  DeviceBuffer<Hash> segments_{std::max(config_.shape.row_count, config_.shape.column_count) /
                               search::rows_per_segment};
  DeviceBuffer<uint4> b_{get_matrix_vectors(config_.shape.column_count)};
  std::vector<Slot> slots_;
  std::optional<SearchSpace> space_;
};

std::unique_ptr<Searcher> make_searcher(const GpuInfo& gpu_info, const Algorithm& /*algorithm*/,
                                        const LaunchOptions& options) {
  const ProductLaunchConfig config = make_launch_config(gpu_info, options.tuning);
  return allocate_required_memory("the matrix product", config.get_matrix_bytes(), gpu_info,
                                  [&] { return std::make_unique<PearlSearcher>(config, options); });
}

}  // namespace
}  // namespace pearl

SearcherFamily make_pearl_family() {
  return make_searcher_family<sluice::pearl::PearlAlgorithm>(
      [](const GpuInfo& gpu_info, const Algorithm& /*algorithm*/) {
        return pearl::list_parameters(gpu_info, builds_hopper_kernels);
      },
      pearl::make_searcher);
}

}  // namespace sluice::gpu
