// The program that ProgPoW generates from the height. The CPU interprets it; for a GPU it is
// compiled.
#pragma once

#include <string>

#include "algos/progpow/params.hpp"

namespace sluice::progpow {

class Program {
 public:
  Program(const ProgPowParams& params, u64 period);

  /// Runs one round of one lane.
  void run(Words<max_register_count>& registers, std::span<const u32, table_words> table,
           const EntryPart& fetched) const;

  /// The `dataset` steps, which merge the dataset entry, follow all `mixing` steps.
  enum class Steps : u8 { mixing, dataset };

  /// Returns the `selected` steps of `run` as PTX. The kernel declares the registers mix0 to mix31
  /// and fetched0 to fetched3, and has word i of the table at table_base + i * table_stride in
  /// shared memory. table_mask is `table_words - 1`.
  std::string generate_ptx(Steps selected) const;

 private:
  enum class Source : u8 { table, math, dataset };

  /// Loads or computes a value and merges it into register `target`.
  struct Step {
    Source source;
    u32 a = 0;  ///< A register index, or for Source::dataset an index into the EntryPart.
    u32 b = 0;
    u32 math = 0;
    u32 target = 0;
    u32 merge = 0;
    u32 distance = 0;  ///< Rotation distance, for the merges that rotate.
  };

  std::vector<Step> steps_;
};

}  // namespace sluice::progpow
