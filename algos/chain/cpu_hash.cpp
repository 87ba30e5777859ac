#include "algos/chain/cpu_hash.hpp"

#include <ranges>

#include "algos/chain/cpu_ops.hpp"
#include "algos/chain/digest_layout.hpp"
#include "algos/chain/stages.hpp"

namespace sluice::chain {
namespace {

/// `input` and `output` may overlap. Returns the number of words that it wrote to `output`.
template <Stage StageId>
std::size_t run_stage(const u32* input, u32* output, bool is_first, const CpuOps& ops) {
  return visit_input<StageId>(is_first, [&]<std::size_t Size>() {
    Words<Size> message;
    std::copy_n(input, Size, message.begin());
    const auto digest = Prepared<StageHash<StageId>, Size>::from(message)(message, ops);
    std::ranges::copy(digest, output);
    return digest.size();
  });
}

template <Stage StageId>
StageMidstate prepare_midstate(const Header& header, bool is_first) {
  return visit_input<StageId>(is_first, [&]<std::size_t Size>() {
    const auto prepared = Prepared<StageHash<StageId>, Size>::from(slice<Size>(header));
    static_assert(sizeof prepared <= sizeof(StageMidstate));
    StageMidstate midstate{};
    std::memcpy(midstate.data(), &prepared, sizeof prepared);
    return midstate;
  });
}

struct StageFunctions {
  std::size_t (*run)(const u32*, u32*, bool, const CpuOps&);
  StageMidstate (*prepare)(const Header&, bool);
};

constexpr auto stage_functions = []<std::size_t... I>(std::index_sequence<I...>) {
  return std::array{StageFunctions{run_stage<Stage{I}>, prepare_midstate<Stage{I}>}...};
}(std::make_index_sequence<stage_count>{});

/// `message` is a Header or a StageDigest.
StageDigest run_steps(const Steps& steps, std::span<const u32> message, const CpuOps& ops) {
  const DigestLayout layout = make_digest_layout(steps);
  std::vector<u32> storage(std::max<std::size_t>(layout.word_count, message.size()));
  std::ranges::copy(message, storage.begin());
  bool is_first = message.size() == header_words;
  for (const auto& [step, offsets] : std::views::zip(steps, layout.step_offsets)) {
    const u32* const input = &storage[offsets.input];
    u32* const output = &storage[offsets.output];
    const bool is_set = (*input & step.mask) != 0;
    const auto run =
        stage_functions.at(std::to_underlying(is_set ? step.stage : step.else_stage)).run;
    const u32 run_count = is_set ? 1 : step.else_count;
    for (u32 i = 0; i < run_count; ++i) {
      const std::size_t word_count = run(input, output, std::exchange(is_first, false), ops);
      if (!step.is_in_place) std::fill(output + word_count, output + digest_words, 0);
    }
  }
  StageDigest digest;
  std::copy_n(&storage[layout.word_count - digest_words], digest_words, digest.begin());
  return digest;
}

}  // namespace

StageMidstate prepare_stage(Stage stage, bool is_first, const Header& header) {
  return stage_functions.at(std::to_underlying(stage)).prepare(header, is_first);
}

StageDigest hash_header(const Steps& steps, const Input& input, ScratchpadSize scratchpad) {
  thread_local Bytes storage;  // A large allocation per hash would cost page faults.
  return run_steps(steps, load_header_words(input),
                   {{}, CpuScratchpad{storage, scratchpad}, load_header_extension(input)});
}

StageDigest hash_digest(const Steps& steps, const StageDigest& digest) {
  Bytes unused_storage;
  return run_steps(steps, digest, {{}, CpuScratchpad{unused_storage, {}}});
}

}  // namespace sluice::chain
