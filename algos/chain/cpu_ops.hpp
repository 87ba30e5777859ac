// CPU implementation of the stages' Ops.
#pragma once

#include <cstring>

#include "algos/chain/special_stages.hpp"
#include "algos/chain/steps.hpp"
#include "algos/primitives/lyra2.hpp"

namespace sluice::chain {

class CpuScratchpad {
 public:
  /// Resizes `storage`, which must outlive this object.
  CpuScratchpad(Bytes& storage, ScratchpadSize size, u32 gap = 1)
      : entries_(size.entries), gap_(gap), bytes_(storage) {
    storage.resize(divide_rounding_up(size.entries, gap) * size.entry_bytes);
  }

  u32 entries() const { return entries_; }
  u32 gap() const { return gap_; }

  template <std::size_t Size>
  void store(u32 slot, const Words<Size>& entry) const {
    std::memcpy(bytes_.data() + (slot * sizeof entry), &entry, sizeof entry);
  }

  template <std::size_t Size>
  Words<Size> load(u32 slot) const {
    Words<Size> entry;
    std::memcpy(&entry, bytes_.data() + (slot * sizeof entry), sizeof entry);
    return entry;
  }

 private:
  u32 entries_;
  u32 gap_;
  Bytes& bytes_;
};

/// Lyra2's ThreadGroup for a single thread.
class CpuThreadGroup : public lyra2::SingleThreadGroup {
 public:
  using Cell = std::array<Row, 3>;

  template <class Work>
  static void run_cooperatively(lyra2::State& state, const Work& work) {
    work(state);
  }

  static void synchronize() {}
  static u32 broadcast_word(const Row& row, u32 column) { return static_cast<u32>(row[column]); }

  Cell load(u32 cell) const { return cells_[cell]; }
  void store(u32 cell, const Cell& rows) const { cells_[cell] = rows; }
  Cell load_rotated(u32 cell) const { return rotate_cell<1>(cells_[cell]); }
  void store_rotated(u32 cell, const Cell& rows) const { cells_[cell] = rotate_cell<11>(rows); }

 private:
  template <std::size_t Distance>
  static Cell rotate_cell(const Cell& cell) {
    Cell rotated{};
    static_for<0, 12>([&]<std::size_t I>() {
      rotated[I / 4][I % 4] = cell[(I + Distance) / 4 % 3][(I + Distance) % 4];
    });
    return rotated;
  }

  mutable std::array<Cell, Lyra2<1, 8>::cells> cells_{};
};

struct CpuOps : PortableOps {
  CpuScratchpad scratchpad;
  HeaderExtension header_extension{};
  CpuThreadGroup thread_group{};

  static std::array<u16, DigestShuffle::element_count> make_shuffle_buffer() { return {}; }
};

}  // namespace sluice::chain
