#include "algos/primitives/sha256_ni.hpp"

#include <immintrin.h>

#include <cstring>

namespace sluice::sha256 {
namespace {

__m128i load(const u32* words) {
  __m128i vector;
  std::memcpy(&vector, words, sizeof vector);
  return vector;
}

void store(u32* words, __m128i vector) { std::memcpy(words, &vector, sizeof vector); }

/// One compression, four rounds at a time. The instructions take the state as the halves ABEF and
/// CDGH, each with its first word in the highest lane.
class Compression {
 public:
  void start(const State& state, const Block& block) {
    const __m128i abcd = load(state.data());
    const __m128i efgh = load(&state[4]);
    abef_ = swap_pairs(_mm_unpacklo_epi64(efgh, abcd));
    cdgh_ = swap_pairs(_mm_unpackhi_epi64(efgh, abcd));
    oldest_ = load(block.data());
    older_ = load(&block[4]);
    newer_ = load(&block[8]);
    newest_ = load(&block[12]);
  }

  void run_four_rounds(std::size_t first_round) {
    const __m128i addends = _mm_add_epi32(oldest_, load(&round_constants[first_round]));
    cdgh_ = _mm_sha256rnds2_epu32(cdgh_, abef_, addends);
    abef_ = _mm_sha256rnds2_epu32(abef_, cdgh_, _mm_unpackhi_epi64(addends, addends));

    const __m128i partial =
        _mm_add_epi32(_mm_sha256msg1_epu32(oldest_, older_), _mm_alignr_epi8(newest_, newer_, 4));
    oldest_ = std::exchange(older_, std::exchange(newer_, newest_));
    newest_ = _mm_sha256msg2_epu32(partial, newest_);
  }

  void add_to(State& state) const {
    const __m128i efab = swap_pairs(abef_);
    const __m128i ghcd = swap_pairs(cdgh_);
    store(state.data(), _mm_add_epi32(load(state.data()), _mm_unpackhi_epi64(efab, ghcd)));
    store(&state[4], _mm_add_epi32(load(&state[4]), _mm_unpacklo_epi64(efab, ghcd)));
  }

 private:
  static __m128i swap_pairs(__m128i words) { return _mm_shuffle_epi32(words, 0b10'11'00'01); }

  __m128i abef_{}, cdgh_{};
  __m128i oldest_{}, older_{}, newer_{}, newest_{};  // The next sixteen schedule words.
};

}  // namespace

template <std::size_t Ways>
[[gnu::flatten]] void compress_ni(std::span<State, Ways> states,
                                  std::span<const Block, Ways> blocks) {
  std::array<Compression, Ways> ways;
  static_for<0, Ways>([&]<std::size_t Way>() { ways[Way].start(states[Way], blocks[Way]); });
  static_for<0, Ways * round_count / 4>(
      [&]<std::size_t Step>() { ways[Step % Ways].run_four_rounds(Step / Ways * 4); });
  static_for<0, Ways>([&]<std::size_t Way>() { ways[Way].add_to(states[Way]); });
}

template void compress_ni(std::span<State, 1>, std::span<const Block, 1>);
template void compress_ni(std::span<State, ni_ways>, std::span<const Block, ni_ways>);

}  // namespace sluice::sha256
