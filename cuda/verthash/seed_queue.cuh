// The storage for the seeds limits the hashes in flight, so it uses both the registers and the
// shared memory of a multiprocessor.
#pragma once

#include "cuda/verthash/kernels.hpp"

namespace sluice::gpu {

/// One thread's seed digests, in a queue whose back is in registers. `step` is the number of
/// earlier calls of `push`.
class SeedQueue {
 public:
  /// Returns the digest that was pushed at `step - seed_digest_count`.
  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): the queue spans shared memory
  __device__ verthash::SeedDigest get_front(u32 step) const {
    verthash::SeedDigest digest;
    static_for<0, 16>([&]<std::size_t I>() { digest[I] = get_shared_word(step, I); });
    return digest;
  }

  /// Drops the front and appends `make_digest()`, which is called when its registers are free.
  template <class DigestFactory>
  __device__ void push(u32 step, const DigestFactory& make_digest) {
    static_for<0, 16>([&]<std::size_t I>() { get_shared_word(step, I) = back_[0][I]; });
    back_ = slice<register_digest_count, 1>(back_);
    back_.back() = make_digest();
  }

 private:
  static constexpr u32 register_digest_count = 3;
  static constexpr u32 shared_digest_count = verthash::seed_digest_count - register_digest_count;

  /// Each thread has a bank of its own.
  static __device__ u32& get_shared_word(u32 step, u32 word_index) {
    __shared__ std::array<Words<verthash_block_threads>, 16 * shared_digest_count> words;
    return words[(16 * (step % shared_digest_count)) + word_index][threadIdx.x];
  }

  std::array<verthash::SeedDigest, register_digest_count> back_{};
};

}  // namespace sluice::gpu
