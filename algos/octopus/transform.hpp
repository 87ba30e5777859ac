// The number-theoretic transform of 1024 lazy residues, by 32 lanes that hold one column each.
#pragma once

#include "algos/octopus/polynomial.hpp"

namespace sluice::octopus {

/// Four words of a column, which a GPU accesses with one instruction.
struct alignas(16) Chunk {
  Words<4> words;
};
inline constexpr u32 chunks_per_column = group_size / 4;

/// Returns the first Size words of the chunks `load_chunk(index)`.
template <std::size_t Size, class ChunkLoader>
SLUICE_HD Words<Size> load_chunks(const ChunkLoader& load_chunk) {
  Words<Size> words;
  static_for<0, Size / 4>([&]<std::size_t I>() {
    const Chunk chunk = load_chunk(I);
    static_for<0, 4>([&]<std::size_t J>() { words[(4 * I) + J] = chunk.words[J]; });
  });
  return words;
}

/// Size words for each lane, indexed by chunk and then by lane, so that the accesses coalesce.
template <std::size_t Size = group_size>
struct ColumnTable {
  SLUICE_HD Words<Size> load_column(u32 lane) const {
    return load_chunks<Size>([&](u32 chunk_index) { return chunks[chunk_index][lane]; });
  }

  SLUICE_HD void store_column(u32 lane, const Words<Size>& words) {
    static_for<0, Size / 4>(
        [&]<std::size_t I>() { chunks[I][lane] = Chunk{slice<4, 4 * I>(words)}; });
  }

  std::array<std::array<Chunk, group_size>, Size / 4> chunks;
};

/// `point_count` factors in Montgomery form.
using FactorTable = ColumnTable<>;

/// A matrix that is stored by columns and loaded by rows. The rows are padded, so that neither
/// access has bank conflicts in shared memory.
class TransposeBuffer {
 public:
  SLUICE_HD void store_column(u32 lane, const Column& column) {
    static_for<0, group_size>(
        [&]<std::size_t I>() { rows_[I][lane / 4].words[lane % 4] = column[I]; });
  }

  SLUICE_HD Column load_row(u32 row) const {
    return load_chunks<group_size>([&](u32 chunk_index) { return rows_[row][chunk_index]; });
  }

 private:
  std::array<std::array<Chunk, chunks_per_column + 1>, group_size> rows_;
};

/// Transform of Size words, by radix-2 decimation in time. The inputs must be at most 1.03 * prime.
/// Then the outputs are less than 16 * prime up to size 16, as `multiply_add` requires, and less
/// than 21 * prime for size 32.
template <std::size_t Size>
SLUICE_HD Words<Size> transform_words(const Words<Size>& words) {
  if constexpr (Size == 1) {
    return words;
  } else {
    constexpr std::size_t half = Size / 2;
    std::array<Words<half>, 2> phases;
    static_for<0, Size>([&]<std::size_t I>() { phases[I % 2][I / 2] = words[I]; });
    const Words<half> even = transform_words(phases[0]);
    const Words<half> odd = transform_words(phases[1]);

    // From size 8 on, output 0 is at most 0.53 * Size * prime. The bias keeps the difference
    // nonnegative through four more levels of butterflies.
    constexpr u32 bias = ((Size > 8 ? half / 2 : half) + 4) * prime;
    Words<Size> spectrum;
    spectrum[0] = Size == 8 ? reduce_once<4>(even[0] + odd[0]) : even[0] + odd[0];
    spectrum[half] = even[0] - odd[0] + bias;
    static_for<1, half>([&]<std::size_t I>() {
      constexpr u32 twiddle = pow(get_root_of_unity(Size), I).get_value();
      spectrum[I] = multiply_add<twiddle>(odd[I], even[I]);
      spectrum[half + I] = even[I] + even[I] - spectrum[I];
    });
    return spectrum;
  }
}

/// Returns the elementwise product of `column` and the column `lane` of `table`.
SLUICE_HD Column multiply_column(Column column, const FactorTable& table, u32 lane) {
  static_for<0, chunks_per_column>([&]<std::size_t ChunkIndex>() {
    const Chunk factors = table.chunks[ChunkIndex][lane];
    static_for<0, 4>([&]<std::size_t I>() {
      u32& word = column[(4 * ChunkIndex) + I];
      word = multiply_montgomery(word, factors.words[I]);
    });
  });
  return column;
}

SLUICE_HD Column add_columns(Column lhs, const Column& rhs) {
  static_for<0, group_size>([&]<std::size_t I>() { lhs[I] += rhs[I]; });
  return lhs;
}

/// Halves the bound of a column whose words are at most about 2 * prime.
SLUICE_HD Column reduce_column(Column column) {
  static_for<0, group_size>([&]<std::size_t I>() { column[I] = reduce_once<1>(column[I]); });
  return column;
}

/// The memory that the lanes of a group share.
struct GroupMemory {
  TransposeBuffer exchange;
  ColumnTable<> vector;  ///< The one for which a GPU has no registers.
};

/// One lane's view of the memory that its group shares. `synchronize()` is a barrier for the group.
template <class Barrier>
struct GroupLane {
  /// Transforms the vector of which `column` is this lane's part. All lanes must call it.
  /// `twiddles` has the 1024th root of unity to the power of lane times word index.
  SLUICE_HD Column transform(Column column, const FactorTable& twiddles) const {
    rolled_for<2>([&](u32 pass) {
      if (pass != 0) column = transpose(multiply(column, twiddles));
      column = transform_words(column);
    });
    return column;
  }

  SLUICE_HD Column multiply(const Column& column, const FactorTable& table) const {
    return multiply_column(column, table, index);
  }

  SLUICE_HD Column load_vector() const { return memory.vector.load_column(index); }
  SLUICE_HD void store_vector(const Column& column) const {
    memory.vector.store_column(index, column);
  }

  SLUICE_HD Column transpose(const Column& column) const {
    synchronize();
    memory.exchange.store_column(index, column);
    synchronize();
    return memory.exchange.load_row(index);
  }

  u32 index;
  GroupMemory& memory;
  Barrier synchronize;
};

}  // namespace sluice::octopus
