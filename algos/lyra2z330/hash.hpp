// Lyra2 of a block header, with 2 passes over a matrix of 330 rows and 256 columns. Unlike those of
// algos/primitives/lyra2.hpp, its rows are too long for registers, and are streamed from memory.
//
// As there, a ThreadGroup distributes the state's four columns, and a Row is one thread's part of
// four words. In addition to `Row` and `rotate_row` it provides:
//
//   prefetch_distance: the number of cells by which loads precede their use; a divisor of 256
//   load_row(row): reads a Row of the matrix
//   scatter_row(words), gather_row(row): convert between four words and this thread's part
//   replace_first_column(row, other): returns `row` with its first word from `other`
#pragma once

#include "algos/digest.hpp"
#include "algos/primitives/lyra2.hpp"

namespace sluice::lyra2z330 {

inline constexpr u32 pass_count = 2;
inline constexpr u32 row_count = 330;
inline constexpr u32 column_count = 256;

/// A cell has 12 words.
inline constexpr u64 matrix_words = u64{12} * row_count * column_count;

using Header = Words<block_header::words>;

/// Absorbs `header` as both password and salt, and then the parameters.
SLUICE_HD lyra2::State absorb_header(const Header& header) {
  constexpr std::array<u64, 6> parameters{Digest::size, sizeof header, sizeof header,
                                          pass_count,   row_count,     column_count};
  auto blocks = pad_message<16, 0>(
      concatenate_arrays(concatenate_arrays(header, header), as_words<little>(parameters)));
  blocks.back() |= 0x01000000;
  const auto initial_state = blake::get_sha2_initial_state<u64>();
  lyra2::State state{{{}, {}, slice<4>(initial_state), slice<4, 4>(initial_state)}};
  for_each_block<16>(blocks, [&](const Words<16>& block, u32) {
    const auto lanes = to_integers<u64, little>(block);
    state[0] = xor_arrays(state[0], slice<4>(lanes));
    state[1] = xor_arrays(state[1], slice<4, 4>(lanes));
    lyra2::permute(state, PortableMath{});
  });
  return state;
}

template <class ThreadGroup>
class MatrixProcessor {
 public:
  using Row = typename ThreadGroup::Row;

  /// `matrix` is this thread's part of the first four words of `matrix_words`. A thread accesses
  /// only its own parts, so the group needs no barrier.
  SLUICE_HD explicit MatrixProcessor(Row* matrix) : matrix_(matrix) {}

  SLUICE_HD Digest hash(const Header& header) {
    lyra2::State state = absorb_header(header);
    static_for<0, 4>([&]<std::size_t I>() { state_[I] = ThreadGroup::scatter_row(state[I]); });
    set_up();
    wander();
    static_for<0, 4>([&]<std::size_t I>() { state[I] = ThreadGroup::gather_row(state_[I]); });
    lyra2::permute(state, PortableMath{});
    return {as_words<little>(state[0])};
  }

 private:
  using Cell = lyra2::Cell<Row>;
  static constexpr u32 width = std::tuple_size_v<Row>;
  static constexpr u32 last_column = column_count - 1;

  SLUICE_HD void set_up() {
    rolled_for<column_count>([&](u32 column) {
      store(0, last_column - column, slice<3>(state_));
      lyra2::round<ThreadGroup>(state_, PortableMath{});
    });
    for_each_column<1>({0}, [&](u32 column, const auto& cells) {
      store(1, last_column - column, lyra2::xor_cells(cells[0], absorb(cells[0])));
    });

    u32 partner = 0;
    u32 step = 1;
    u32 window = 2;
    int gap = 1;
    SLUICE_KEEP_LOOP
    for (u32 row = 2; row < row_count; ++row) {
      for_each_column<2>({row - 1, partner}, [&](u32 column, const auto& cells) {
        const Cell output = absorb(lyra2::add_cells(cells[0], cells[1]));
        store(row, last_column - column, lyra2::xor_cells(cells[0], output));
        store(partner, column, lyra2::xor_cells(cells[1], lyra2::rotate_cell<ThreadGroup>(output)));
      });
      partner = (partner + step) & (window - 1);
      if (partner == 0) {
        step = window + gap;
        window *= 2;
        gap = -gap;
      }
    }
  }

  /// A pass ends when it returns to row 0, so neither visits every row. The second pass's step of
  /// -1 wraps as a 64-bit integer, which leads from row 0 to row 15.
  SLUICE_HD void wander() {
    u32 previous = row_count - 1;
    u32 visited = 0;
    u32 partner = 0;
    SLUICE_KEEP_LOOP
    for (u32 pass = 0; pass < pass_count; pass += visited == 0 ? 1 : 0) {
      partner = static_cast<u32>(ThreadGroup::gather_row(state_[0])[0] % row_count);
      for_each_column<3>({previous, partner, visited}, [&](u32 column, const auto& cells) {
        const Cell output = absorb(lyra2::add_cells(cells[0], cells[1]));
        const Cell visited_cell = lyra2::xor_cells(cells[2], output);
        const Cell partner_cell = partner == visited ? Cell{visited_cell} : Cell{cells[1]};
        store(visited, column, visited_cell);
        store(partner, column,
              lyra2::xor_cells(partner_cell, lyra2::rotate_cell<ThreadGroup>(output)));
      });
      previous = visited;
      const u64 step = pass == 0 ? (row_count / 2) - 1 : ~u64{0};
      visited = static_cast<u32>((visited + step) % row_count);
    }
    lyra2::xor_into_state(state_, load(partner, 0));
  }

  /// Calls `body(column, cells)` for each column, with its cell of each of `rows`. In these rows,
  /// `body` may write only to that column.
  template <std::size_t Count, class Body>
  SLUICE_HD void for_each_column(const std::array<u32, Count>& rows, const Body& body) const {
    constexpr u32 distance = ThreadGroup::prefetch_distance;
    const auto load_column = [&](u32 column) {
      std::array<Cell, Count> cells;
      static_for<0, Count>([&]<std::size_t I>() { cells[I] = load(rows[I], column); });
      return cells;
    };
    std::array<std::array<Cell, Count>, distance> prefetched;
    static_for<0, distance>([&]<std::size_t I>() { prefetched[I] = load_column(I); });
    rolled_for<column_count / distance>([&](u32 chunk) {
      const u32 next_column = (chunk + 1) * distance % column_count;
      static_for<0, distance>([&]<std::size_t I>() {
        body((chunk * distance) + u32{I}, prefetched[I]);
        prefetched[I] = load_column(next_column + u32{I});
      });
    });
  }

  SLUICE_HD Row& get_part(u32 row, u32 column, u32 index) const {
    constexpr u32 stride = 4 / width;
    return matrix_[(((u64{row} * column_count + column) * 3) + index) * stride];
  }

  SLUICE_HD Cell load(u32 row, u32 column) const {
    Cell cell;
    static_for<0, 3>(
        [&]<std::size_t I>() { cell[I] = ThreadGroup::load_row(get_part(row, column, I)); });
    return cell;
  }

  SLUICE_HD void store(u32 row, u32 column, const Cell& cell) const {
    static_for<0, 3>([&]<std::size_t I>() { get_part(row, column, I) = cell[I]; });
  }

  /// Returns the state's first twelve words.
  SLUICE_HD Cell absorb(const Cell& cell) {
    lyra2::xor_into_state(state_, cell);
    lyra2::round<ThreadGroup>(state_, PortableMath{});
    return slice<3>(state_);
  }

  Row* matrix_;
  lyra2::Rows<Row> state_{};
};

}  // namespace sluice::lyra2z330
