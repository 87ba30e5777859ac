#include "cuda/chain/searcher.hpp"

#include <ranges>

#include "algos/chain/digest_layout.hpp"
#include "cuda/chain/branch_partition.hpp"
#include "cuda/chain/launch_config.hpp"
#include "cuda/chain/stage_launcher.hpp"
#include "cuda/runtime/batched_searcher.hpp"
#include "cuda/runtime/free_memory.hpp"

namespace sluice::gpu {
namespace {

/// A scratchpad stage takes as long for one hash as for a chunk, so its batches are never split.
u64 count_batch_kernels(const chain::ChainParams& chain_params, const ChainLaunchConfig& config) {
  if (config.scratchpad_bytes != 0) return Work::max_launch_count;
  return chain_params.steps.size() * divide_rounding_up(config.batch_hashes, config.chunk_hashes);
}

bool has_branch(const chain::ChainParams& chain_params) {
  return std::ranges::any_of(chain_params.steps,
                             [](const chain::Step& step) { return step.mask != 0; });
}

class ChainSearcher final : public BatchedSearcher {
 public:
  ChainSearcher(const chain::ChainParams& chain_params, const ChainLaunchConfig& config)
      : BatchedSearcher(config.batch_hashes, config.batch_count,
                        count_batch_kernels(chain_params, config)),
        chain_params_(chain_params),
        config_(config) {
    for (std::size_t slot = 0; slot < config.batch_count; ++slot)
      buffers_.emplace_back(config, chain_params);
  }

 private:
  struct Buffers {
    Buffers(const ChainLaunchConfig& config, const chain::ChainParams& chain_params)
        : digests(u64{config.chunk_hashes} *
                  chain::make_digest_layout(chain_params.steps).word_count * sizeof(u32) /
                  sizeof(uint4)),
          scratchpads(config.scratchpad_bytes / sizeof(uint4)) {
      if (has_branch(chain_params)) branch_partition.emplace(config.chunk_hashes);
    }

    DeviceBuffer<uint4> digests;
    DeviceBuffer<uint4> scratchpads;
    std::optional<BranchPartition> branch_partition;
  };

  void launch_kernels(const Batch& batch, NonceRange nonces) override {
    const Buffers& buffers = buffers_[batch.slot];
    const DigestBuffer digests{buffers.digests.data(), config_.chunk_hashes};
    const Input& input = batch.work.input;
    const chain::Steps steps = chain_params_.get_steps(input);
    const chain::DigestLayout layout = chain::make_digest_layout(steps);
    StageLaunch chunk{batch.output, chain::load_header_words(input),
                      chain::load_header_extension(input)};
    chunk.scratchpads = {buffers.scratchpads.data(), chain_params_.scratchpad.entries,
                         config_.lookup_gap};
    for (u64 offset = 0; offset < nonces.count; offset += chunk.hash_count) {
      chunk.header.back() = static_cast<u32>(nonces.first + offset);
      chunk.hash_count =
          static_cast<u32>(std::min<u64>(config_.chunk_hashes, nonces.count - offset));
      for (const auto& [step, offsets] : std::views::zip(steps, layout.step_offsets)) {
        chunk.inputs = digests.skip_words(offsets.input);
        chunk.outputs = digests.skip_words(offsets.output);
        chunk.is_first = &step == &steps.front();
        chunk.is_last = &step == &steps.back();
        chunk.is_in_place = step.is_in_place;
        launch_step(batch, step, chunk);
      }
    }
  }

  void launch_step(const Batch& batch, const chain::Step& step, StageLaunch chunk) const {
    if (step.mask != 0) {
      chunk.partition = buffers_[batch.slot].branch_partition->enqueue_partition(
          batch.stream, chunk.inputs, chunk.hash_count, step.mask);
      launch_stage(step.stage, batch.stream, chunk, config_.pipe_policy, config_.overlap);
      chunk.partition.is_first_partition = false;
    }
    for (u32 i = 0; i < step.else_count; ++i)
      launch_stage(step.else_stage, batch.stream, chunk, config_.pipe_policy, config_.overlap);
  }

  const chain::ChainParams& chain_params_;
  ChainLaunchConfig config_;
  std::vector<Buffers> buffers_;
};

std::unique_ptr<Searcher> make_chain_searcher(const GpuInfo& gpu_info,
                                              const chain::ChainAlgorithm& algorithm,
                                              const LaunchOptions& options) {
  const chain::ChainParams& chain_params = algorithm.get_params();
  const auto make_for_free_bytes = [&](u64 free_bytes) {
    return std::make_unique<ChainSearcher>(
        chain_params,
        make_chain_launch_config(chain_params, gpu_info.multiprocessor_count, free_bytes, options));
  };
  // Only scratchpads are sized by the free memory.
  return chain_params.scratchpad.entries != 0 ? fit_to_free_memory(make_for_free_bytes)
                                              : make_for_free_bytes(0);
}

}  // namespace

SearcherFamily make_chain_family() {
  return make_searcher_family<chain::ChainAlgorithm>(
      [](const GpuInfo& gpu_info, const chain::ChainAlgorithm& algorithm) {
        return list_chain_parameters(gpu_info, algorithm.get_params());
      },
      make_chain_searcher);
}

}  // namespace sluice::gpu
