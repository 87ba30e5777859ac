#include "algos/equihash/cpu_solver.hpp"

#include "algos/equihash/solver.hpp"

namespace sluice::equihash {
namespace {

struct SingleThreadBlock {
  static constexpr u32 size = 1;

  static u32 get_rank() { return 0; }
  static void synchronize() {}
  static u32 fetch_add(u32& word, u32 addend) { return std::exchange(word, word + addend); }
  static void store_xor(u32& word, u32 operand) { word ^= operand; }

  template <class Entry>
  static void store_entry(Entry* entries, u32 index, const Entry& entry) {
    if (index != no_entry_index) entries[index] = entry;
  }
};

template <u32 N, u32 K>
std::vector<Indices> run_solver(const Workspace& workspace, const Midstate& midstate,
                                const std::stop_token& stop) {
  constexpr u32 digest_count = Params{N, K}.get_digest_count();
  for (u32 index = 0; index < digest_count && !stop.stop_requested(); ++index)
    generate_leaf_entries<N, K, SingleThreadBlock>(workspace, midstate, index);

  static_for<0, K>([&]<std::size_t Index>() {
    constexpr u32 bucket_count = Layer<N, K, Index>::layout.get_bucket_count();
    Round<N, K, Index, SingleThreadBlock> round{};
    for (u32 bucket = 0; bucket < bucket_count && !stop.stop_requested(); ++bucket)
      round.collide_bucket(workspace, bucket);
  });

  std::vector<Indices> solutions;
  Recovery<N, K, SingleThreadBlock> recovery{};
  const u32 candidate_count = std::min(*workspace.candidate_count, max_candidate_count);
  for (const u32 candidate : std::span{workspace.candidates, candidate_count}) {
    if (recovery.recover_solution(workspace, midstate, candidate))
      solutions.emplace_back(recovery.get_indices().begin(), recovery.get_indices().end());
  }
  return solutions;
}

}  // namespace

CpuSolver::CpuSolver(const Params& params)
    : params_(params), memory_(allocate_huge_pages<u8>(layout_.get_size())) {}

std::vector<Indices> CpuSolver::find_solutions(const Midstate& midstate,
                                               const std::stop_token& stop) {
  std::fill_n(memory_.get(), layout_.get_counter_size(), 0);
  const Workspace workspace = layout_.make_workspace(memory_.get());
  std::vector<Indices> solutions;
  visit_params(params_,
               [&]<u32 N, u32 K>() { solutions = run_solver<N, K>(workspace, midstate, stop); });
  return solutions;
}

}  // namespace sluice::equihash
