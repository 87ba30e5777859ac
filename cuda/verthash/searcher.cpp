#include "cuda/verthash/searcher.hpp"

#include <variant>

#include "algos/verthash/algorithm.hpp"
#include "cuda/runtime/batched_searcher.hpp"
#include "cuda/runtime/device_resource.hpp"
#include "cuda/verthash/device_data.hpp"
#include "cuda/verthash/kernels.hpp"

namespace sluice::gpu {
namespace {

class VerthashSearcher final : public BatchedSearcher {
 public:
  VerthashSearcher(const GpuInfo& gpu_info, const Algorithm& /*algorithm*/,
                   const LaunchOptions& options)
      : BatchedSearcher(options.batch_hashes_or(u64{1024} * gpu_info.multiprocessor_count),
                        options.tuning.at(batch_count_parameter)),
        data_(gpu_info, [gpu_info, copy_count = options.tuning.at(data_copies_parameter)](
                            std::monostate /*key*/, const ProgressCallback& progress) {
          return VerthashDeviceData::upload(gpu_info, copy_count, progress);
        }) {
    SLUICE_CUDA(
        cudaFuncSetAttribute(reinterpret_cast<const void*>(get_verthash_kernel()),
                             cudaFuncAttributePreferredSharedMemoryCarveout,
                             static_cast<int>(options.tuning.at(shared_percent_parameter))));
  }

  static std::vector<TuningParameter> list_parameters(const GpuInfo& /*gpu_info*/,
                                                      const Algorithm& /*algorithm*/) {
    return {{data_copies_parameter, 2, {1, 2}},
            {shared_percent_parameter, 64, {50, 64, 70}},
            {batch_count_parameter, 3, {2, 3}}};
  }

  bool is_ready_for(const Input& /*input*/) const override { return data_.is_ready_for({}); }

  void prepare_epoch(const Input& /*input*/, const ProgressCallback& progress) override {
    data_.prepare({}, progress);
  }

 private:
  static constexpr auto data_copies_parameter = "data_copies";

  /// The shared memory limits the hashes in flight. The remaining L1 cache needs a line for each.
  static constexpr auto shared_percent_parameter = "shared_memory_percent";

  void launch_kernels(const Batch& batch, NonceRange nonces) override {
    const VerthashDeviceData& data = data_.get({});
    const verthash::Midstate midstate{
        load_le_words<block_header::words>(batch.work.input.bytes.data())};
    batch.stream.launch_kernel(
        get_verthash_kernel(), divide_rounding_up(nonces.count, verthash_block_threads),
        verthash_block_threads,
        {batch.output, midstate, nonces, data.vectors.data(), data.odd_index_offset});
  }

  DeviceResource<std::monostate, VerthashDeviceData> data_;
};

}  // namespace

SearcherFamily make_verthash_family() {
  return make_searcher_family<verthash::VerthashAlgorithm>(VerthashSearcher::list_parameters,
                                                           construct_searcher<VerthashSearcher>);
}

}  // namespace sluice::gpu
