#include "algos/cryptonight/cpu_hasher.hpp"

#include "algos/cryptonight/cpu_ops.hpp"
#include "algos/cryptonight/finish.hpp"
#include "algos/cryptonight/float_loop.hpp"
#include "algos/cryptonight/main_loop.hpp"
#include "algos/cryptonight/random_program.hpp"

namespace sluice::cryptonight {
namespace {

void run_float_loop(const Variant& variant, const Sponge& sponge, CpuScratchpad scratchpad) {
  const FloatLoop loop{variant, VectorGrid{}};
  auto state = FloatLoop<VectorGrid>::start(sponge);
  for (u32 i = 0; i < variant.iterations; ++i) loop.iterate(state, scratchpad);
}

/// Returns `run_float_loop` compiled for the widest vectors in `features`.
auto select_float_loop(const CpuFeatures& features) {
  if (features.avx512) return Multiversioned<run_float_loop>::for_avx512;
  return features.avx2 ? Multiversioned<run_float_loop>::for_avx2
                       : Multiversioned<run_float_loop>::for_sse2;
}

template <Base Kind, class Aes>
[[gnu::flatten]] void run_main_loop(const Variant& variant, const Sponge& sponge,
                                    CpuScratchpad scratchpad, u64 height) {
  const RandomProgram program =
      Kind == Base::random ? RandomProgram::for_height(height) : RandomProgram{};
  MainLoop<Kind, Aes, CpuScratchpad, RandomProgram> loop{variant, program, {}, scratchpad};
  LoopState state = LoopState::start(sponge);
  for (u32 i = variant.iterations; i != 0; --i) loop.iterate(state);
}

template <class Aes>
Digest hash(const CpuFeatures& features, const Variant& variant, const Input& input,
            CpuScratchpad scratchpad) {
  const auto never_stopped = [](u32 /*step*/) { return false; };
  Sponge sponge = absorb(Blob{input.bytes});
  if (variant.base == Base::floats) {
    for (u32 i = 0; i < variant.memory / keccak_chunk_bytes; ++i)
      explode_chunk(sponge, i, scratchpad);
    select_float_loop(features)(variant, sponge, scratchpad);
  } else {
    explode(variant, sponge, scratchpad, SingleThreadGroup{}, Aes{}, never_stopped);
    visit_base(variant.base, [&]<Base Kind>() {
      run_main_loop<Kind, Aes>(variant, sponge, scratchpad, input.height);
    });
  }
  implode(variant, sponge, scratchpad, SingleThreadGroup{}, Aes{}, never_stopped);
  keccak::permute(sponge.lanes);

  Digest digest;
  for_each_finaliser([&]<Finaliser FinaliserId>() {
    if (select_finaliser(sponge, variant.base) == FinaliserId)
      digest = finalise<FinaliserId>(sponge);
  });
  return digest;
}

}  // namespace

CpuHasher::CpuHasher(const CpuFeatures& features, u32 scratchpad_bytes)
    : features_(features), scratchpad_(allocate_huge_pages<u8>(scratchpad_bytes)) {}

Digest CpuHasher::compute_hash(const Variant& variant, const Input& input) {
  const auto hash_function =
      features_.aes ? hash<AesNi> : hash<aes::Rounds<PortableTable<aes::round_table>>>;
  return hash_function(features_, variant, input, {scratchpad_.get()});
}

}  // namespace sluice::cryptonight
