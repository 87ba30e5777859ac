#pragma once

#include "algos/searcher.hpp"
#include "cuda/cryptonight/kernels.hpp"
#include "cuda/cryptonight/launch_config.hpp"
#include "cuda/runtime/batch_ring.hpp"
#include "cuda/runtime/compiled_kernel.hpp"
#include "cuda/runtime/device_filter.hpp"
#include "cuda/runtime/stop_signal.hpp"

namespace sluice::gpu {

/// Batch queue, cancellation, scratchpad phases and finalisation for the algorithms that end in a
/// CryptoNight hash.
class SpongeSearcher : public Searcher {
 public:
  u64 batch_hashes() const final { return config_.batch_hashes; }
  std::size_t depth() const final { return batch_ring_.size(); }
  void begin(const Work& work, std::stop_token stop) final;
  SearchResult finish() final;

 protected:
  struct Batch {
    Batch(std::size_t slot_index, const CryptoNightLaunchConfig& config)
        : slot(slot_index),
          sponges(round_up_to_warp(config.batch_hashes)),
          loop_states(sponges.size() * saved_loop_bytes),
          scratchpads(config.scratchpad_bytes) {}

    std::size_t slot;  ///< In [0, depth). Indexes the derived class's buffers.
    Work work;         ///< `work.nonces` is the range that remains to be searched.
    std::shared_ptr<const CompiledKernel> compiled_loop;  ///< Outlives the stream's work.
    Stream stream;
    StopToken stop{};
    cryptonight::Base final_base{};
    PinnedBuffer<BatchNumber> last_stopped_batch{1};  ///< Copy of `*stop.on_device`.
    DeviceBuffer<cryptonight::Sponge> sponges;
    DeviceBuffer<std::byte> loop_states;
    DeviceBuffer<u8> scratchpads;
  };

  SpongeSearcher(const CryptoNightLaunchConfig& config, u32 bfactor);

  /// The main loop that is compiled for `input`, or null if its variants have built-in ones.
  virtual std::shared_ptr<const CompiledKernel> get_compiled_loop(const Input& /*input*/) {
    return nullptr;
  }

  /// Enqueues all but the finalisation of the hashes of `hash_count` nonces from the first of
  /// `batch.work`. `hash_count` is a multiple of `hashes_per_warp`. Returns the base of the variant
  /// whose results it leaves in `batch.sponges`.
  virtual cryptonight::Base launch_hashes(const Batch& batch, u32 hash_count) const = 0;

  /// Enqueues explode, the main loop and implode for the first `hash_count` of `batch.sponges`.
  /// The first explodes of all batches run in sequence, which staggers the batches; `is_first_call`
  /// says whether this call has that of `batch`.
  void launch_phases(const Batch& batch, const cryptonight::Variant& variant, u32 hash_count,
                     bool is_first_call = true) const;

 private:
  u64 get_next_chunk_size(const Batch& batch) const;
  void launch_chunk(Batch& batch) const;
  u32 get_hashes_per_multiprocessor(const HashBatch& hash_batch) const;
  void launch_text(TextPhase phase, const Stream& stream, const HashBatch& hash_batch,
                   u32 launch_count) const;
  void launch_main_loop(const Batch& batch, const HashBatch& hash_batch, u32 launch_count) const;

  CryptoNightLaunchConfig config_;
  u32 min_launch_count_;
  StopSignal stop_signal_{config_.batch_count};
  Event explode_event_;
  DeviceBuffer<Candidate> candidates_{config_.batch_hashes};
  DeviceFilter filter_{config_.batch_hashes};
  BatchRing<Batch> batch_ring_;
};

/// Applies `fetch_bytes_parameter` of `tuning` to the calling thread's device. The limit outlives
/// the searcher. The other families read whole lines, so it does not affect their rates.
void set_fetch_granularity(const TuningValues& tuning);

}  // namespace sluice::gpu
