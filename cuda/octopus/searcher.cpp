#include "cuda/octopus/searcher.hpp"

#include "algos/octopus/algorithm.hpp"
#include "algos/octopus/hash.hpp"
#include "cuda/dataset/searcher.hpp"
#include "cuda/octopus/kernels.hpp"

namespace sluice::gpu {
namespace {

class OctopusSearcher final : public DatasetSearcher {
 public:
  static std::vector<TuningParameter> list_parameters(const GpuInfo& /*gpu_info*/,
                                                      const Algorithm& /*algorithm*/) {
    return {};
  }

  OctopusSearcher(const GpuInfo& gpu_info, const octopus::OctopusAlgorithm& algorithm,
                  const LaunchOptions& options)
      : DatasetSearcher(gpu_info, algorithm, options, 1 << 15) {}

 private:
  /// Each batch has its own copy of the plan, since those in flight may belong to different jobs.
  void prepare_batch(const Batch& batch, const Work& next_work) override {
    if (const auto header_hash = dataset::load_header_hash(next_work.input);
        header_hash != header_hash_) {
      plan_ = octopus::make_evaluation_plan(octopus::EvaluationPoints{header_hash});
      header_hash_ = header_hash;
    }
    host_plans_.span()[batch.slot] = plan_;
    batch.stream.copy_async(device_plans_.data() + batch.slot, host_plans_.data() + batch.slot, 1);
  }

  void launch_kernels(const Batch& batch, NonceRange nonces) override {
    const OctopusLaunch launch{make_launch(batch, nonces, octopus::nodes_per_page),
                               device_plans_.data() + batch.slot};
    batch.stream.launch_kernel(
        get_octopus_kernel(),
        divide_rounding_up(launch.get_padding() + nonces.count, octopus_block_threads),
        octopus_block_threads, launch);
  }

  std::optional<dataset::HeaderHash> header_hash_;  ///< That of `plan_`.
  octopus::EvaluationPlan plan_{};
  PinnedBuffer<octopus::EvaluationPlan> host_plans_{batches_in_flight};
  DeviceBuffer<octopus::EvaluationPlan> device_plans_{batches_in_flight};
};

}  // namespace

SearcherFamily make_octopus_family() {
  return make_searcher_family<octopus::OctopusAlgorithm>(OctopusSearcher::list_parameters,
                                                         construct_searcher<OctopusSearcher>);
}

}  // namespace sluice::gpu
