#include "algos/lyra2z330/algorithm.hpp"

#include "algos/huge_pages.hpp"
#include "algos/lyra2z330/hash.hpp"

namespace sluice::lyra2z330 {
namespace {

struct CpuThreadGroup : lyra2::SingleThreadGroup {
  static constexpr u32 prefetch_distance = 1;

  static Row load_row(const Row& row) { return row; }
  static Row scatter_row(const Row& words) { return words; }
  static Row gather_row(const Row& row) { return row; }
  static Row replace_first_column(const Row& row, const Row& other) {
    return {other[0], row[1], row[2], row[3]};
  }
};

}  // namespace

[[gnu::flatten]] VerificationResult Lyra2z330Algorithm::verify(const Input& input,
                                                               ByteView /*proof*/) const {
  // Reused, because the page faults of a new matrix would take as long as the hash.
  thread_local const auto matrix = allocate_huge_pages<CpuThreadGroup::Row>(matrix_words / 4);
  return Verification{MatrixProcessor<CpuThreadGroup>{matrix.get()}.hash(
      load_le_words<block_header::words>(input.bytes.data()))};
}

}  // namespace sluice::lyra2z330
