// Table access for primitives. A GPU stage passes an Ops whose tables are in shared memory.
#pragma once

#include "algos/math.hpp"

namespace sluice {

template <int Byte, class Word>
SLUICE_HD constexpr u32 get_byte(Word word) {
  return static_cast<u32>(word >> (8 * Byte)) & 0xff;
}

/// A table of 256 entries that both host and device code can read.
template <const auto& Table>
struct PortableTable {
  template <int Byte, class Word>
  SLUICE_HD auto look_up(Word word) const {
    return get_runtime_table<Table>()[get_byte<Byte>(word)];
  }
};

/// A table of 256 entries for constant evaluation.
template <const auto& Table>
struct ConstantTable {
  template <int Byte, class Word>
  constexpr auto look_up(Word word) const {
    return Table[get_byte<Byte>(word)];
  }
};

/// Eight tables of 256 entries, one for each lane of a state.
template <const auto& Tables>
struct LaneTables {
  /// May permute `lanes`. `look_up<Lane>` takes element Lane of the result.
  static constexpr std::array<u64, 8> arrange_lanes(const std::array<u64, 8>& lanes) {
    return lanes;
  }

  template <std::size_t Lane, int Byte>
  static constexpr u64 look_up(u64 lane) {
    return Tables[Lane][get_byte<Byte>(lane)];
  }
};

struct PortableOps : PortableMath {
  template <const auto& Table>
  static SLUICE_HD PortableTable<Table> table() {
    return {};
  }

  template <const auto& Tables>
  static LaneTables<Tables> lane_tables() {
    return {};
  }

  /// Accesses a table of any other layout.
  template <const auto& Table>
  static SLUICE_HD const auto& get_table_copy() {
    return get_runtime_table<Table>();
  }
};

}  // namespace sluice
