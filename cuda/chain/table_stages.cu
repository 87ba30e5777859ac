#include "cuda/chain/table_ops.cuh"

namespace sluice::gpu {
namespace {

/// For a stage that needs over 128 registers unless its table has all four rotations.
template <const auto& Table>
struct LargeStateOps : TableOps<Table> {
  static constexpr u32 block_threads = TableOps<Table>::View::rotation_count == 4 ? 512 : 384;
  /// On Turing, ptxas would spill to fit a second block, whose table cannot be resident.
  static constexpr u32 min_blocks_per_sm = compiled_architecture == 75 ? 1 : 0;
  using TableOps<Table>::TableOps;
};

}  // namespace

StageKernel find_table_stage(StageKey key) {
  using enum chain::Stage;
  StageFinder finder{key};
  finder.match_stages<LargeStateOps<aes::round_table>, echo>();
  finder.match_stages<TableOps<aes::round_table>, shavite>();
  finder.match_stages<TableOps<fugue_table>, fugue, fugue256>();
  finder.match_stages<LargeStateOps<groestl_table>, groestl, groestl256>();
  finder.match_stages<TableOps<whirlpool::table>, whirl, whirl_x>();
  finder.match_stages<TableOps<whirlpool::whirlpool_t_table>, whirl_t>();
  finder.match_stages<
      DotProductMath<make_distance_mask(1, 7), TableCopyOps<sluice::hamsi::expansions>>, hamsi>();
  finder.match_stages<TableCopyOps<sluice::tiger::sboxes>, tiger>();
  finder.match_stages<LongTableOps<aes::round_table>, lane>();
  finder.match_stages<LongTableOps<sluice::swifftx::byte_values>, swifftx>();
  finder.match_stages<LaneTableOps<streebog::tables>, gost, gost256>();
  return finder.kernel;
}

}  // namespace sluice::gpu
