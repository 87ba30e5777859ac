// Lyra2 as coins adopted it from its 2014 code, with BLAKE2b's round and the same 32 bytes as
// password and salt.
//
// The state is four rows of four words, and a matrix cell is three such rows. During the matrix
// phases a ThreadGroup distributes the columns: a Row is one thread's part of a row (four words on
// the CPU, one on the GPU). In addition to the members of SingleThreadGroup, it provides:
//
//   run_cooperatively(state, work): the threads jointly call work(rows) on each thread's state
//   broadcast_word(row, column): returns the low half of one word to all threads
//   load(cell), store(cell, rows): access this thread's part of a cell
//   load_rotated, store_rotated: the same, with the cell's first word rotated to its end
//   synchronize(): the barrier between rotated and unrotated accesses
#pragma once

#include "algos/primitives/blake.hpp"

namespace sluice {
namespace lyra2 {

/// All four columns in one thread.
struct SingleThreadGroup {
  using Row = std::array<u64, 4>;

  /// Rotates `row` left by Columns words.
  template <std::size_t Columns>
  static SLUICE_HD Row rotate_row(const Row& row) {
    return slice<4, Columns>(concatenate_arrays(row, row));
  }
};

template <class Row>
using Rows = std::array<Row, 4>;
using State = Rows<SingleThreadGroup::Row>;

template <class Row>
using Cell = std::array<Row, 3>;

template <class Row>
SLUICE_HD Cell<Row> xor_cells(const Cell<Row>& x, const Cell<Row>& y) {
  return {xor_arrays(x[0], y[0]), xor_arrays(x[1], y[1]), xor_arrays(x[2], y[2])};
}

template <class Row>
SLUICE_HD Cell<Row> add_cells(Cell<Row> x, const Cell<Row>& y) {
  constexpr std::size_t width = std::tuple_size_v<Row>;
  static_for<0, 3 * width>(
      [&]<std::size_t I>() { x[I / width][I % width] += y[I / width][I % width]; });
  return x;
}

/// Moves the last of the twelve words to the front.
template <class ThreadGroup, class Row>
SLUICE_HD Cell<Row> rotate_cell(Cell<Row> cell) {
  for (Row& row : cell) row = ThreadGroup::template rotate_row<3>(row);
  return {ThreadGroup::replace_first_column(cell[0], cell[2]),
          ThreadGroup::replace_first_column(cell[1], cell[0]),
          ThreadGroup::replace_first_column(cell[2], cell[1])};
}

template <class Row>
SLUICE_HD void xor_into_state(Rows<Row>& state, const Cell<Row>& cell) {
  static_for<0, 3>([&]<std::size_t I>() { state[I] = xor_arrays(state[I], cell[I]); });
}

/// Mixes the columns, then rotates row i by (i - 1) * Skew columns. Row 1 is computed last, so it
/// is not moved.
template <class ThreadGroup, std::size_t Skew, class Math>
SLUICE_HD void mix_columns(Rows<typename ThreadGroup::Row>& state, const Math& math) {
  static_for<0, 2 * std::tuple_size_v<typename ThreadGroup::Row>>([&]<std::size_t I>() {
    blake::apply_half_g<blake::Rotations2b, I % 2>(state[0][I / 2], state[1][I / 2],
                                                   state[2][I / 2], state[3][I / 2], u64{0}, math);
  });
  static_for<2, 5>([&]<std::size_t I>() {
    state[I % 4] = ThreadGroup::template rotate_row<(I - 1) * Skew % 4>(state[I % 4]);
  });
}

template <class ThreadGroup, class Math>
SLUICE_HD void round(Rows<typename ThreadGroup::Row>& state, const Math& math) {
  mix_columns<ThreadGroup, 1>(state, math);
  mix_columns<ThreadGroup, 3>(state, math);
}

template <class Math>
SLUICE_HD void permute(State& state, const Math& math) {
  rolled_for<12>([&](u32) { round<SingleThreadGroup>(state, math); });
}

}  // namespace lyra2

enum class Lyra2Quirk : u8 {
  none,
  no_parameters,    ///< Absorbs zeros for the parameters: a bug that is now consensus.
  indirect_partner  ///< Version 3.
};

template <u32 Passes, u32 Size, Lyra2Quirk Quirk = Lyra2Quirk::none>
class Lyra2 {
 public:
  /// The matrix is Size by Size cells.
  static constexpr u32 size = Size;
  static constexpr u32 cells = Size * Size;
  static constexpr u32 visit_count = Passes * Size;

  /// The row that the setup phase combines with the previous one to write `row`, from 2.
  static constexpr u32 get_setup_partner(u32 row) { return (0x12301000 >> (4 * row)) & 7; }

  static constexpr u32 get_visited_row(u32 visit) {
    return visit * (visit / Size % 2 == 0 ? (Size / 2) - 1 : Size - 1) % Size;
  }

  template <class Ops>
  static SLUICE_HD Words<8> hash(const Words<8>& message, const Ops& ops) {
    const auto input = to_integers<u64, little>(message);
    const auto initial_state = blake::get_sha2_initial_state<u64>();
    lyra2::State state{input, input, slice<4>(initial_state), slice<4, 4>(initial_state)};
    lyra2::permute(state, ops);
    if constexpr (Quirk != Lyra2Quirk::no_parameters) {
      state[0] = xor_arrays(state[0], {32, 32, 32, Passes});
      state[1] = xor_arrays(state[1], {Size, Size, 0x80, u64{1} << 56});
    }
    lyra2::permute(state, ops);
    ops.thread_group.run_cooperatively(state, [&](auto& rows) {
      auto processor = make_processor(rows, ops);
      processor.set_up();
      processor.wander();
    });
    lyra2::permute(state, ops);
    return as_words<little>(state[0]);
  }

 private:
  /// An Ops may supply its own processor.
  template <class Rows, class Ops>
  static SLUICE_HD auto make_processor(Rows& rows, const Ops& ops) {
    if constexpr (requires { ops.template make_matrix_processor<Lyra2>(rows); }) {
      return ops.template make_matrix_processor<Lyra2>(rows);
    } else {
      return MatrixProcessor<decltype(Ops::thread_group), Ops>{ops.thread_group, ops, rows};
    }
  }

  template <class ThreadGroup, class Math>
  class MatrixProcessor {
    using Row = typename ThreadGroup::Row;

   public:
    SLUICE_HD MatrixProcessor(const ThreadGroup& thread_group, const Math& math,
                              lyra2::Rows<Row>& state)
        : thread_group_(thread_group), math_(math), state_(state) {}

    SLUICE_HD void set_up() {
      static_for<0, Size>([&]<std::size_t Column>() {
        write<Size - 1 - Column>(0, slice<3>(state_));
        lyra2::round<ThreadGroup>(state_, math_);
      });
      Cells previous = row_;
      static_for<0, Size>([&]<std::size_t Column>() {
        write<Size - 1 - Column>(1, lyra2::xor_cells(previous[Column], absorb(previous[Column])));
      });
      rolled_for<Size - 2>([&](u32 i) {
        previous = row_;
        duplex_rows(previous, get_setup_partner(i + 2),
                    [&]<std::size_t Column>(const Cell& output) {
                      write<Size - 1 - Column>(i + 2, lyra2::xor_cells(previous[Column], output));
                    });
      });
    }

    SLUICE_HD void wander() {
      u32 partner = 0;
      u32 index = 0;
      rolled_for<visit_count>([&](u32 visit) {
        const u32 visited = get_visited_row(visit);
        if constexpr (Quirk == Lyra2Quirk::indirect_partner) index = get_state_word(index) % 16;
        partner = get_state_word(index) % Size;
        // The visited cell may alias the partner's. Its write is delayed by one round, which hides
        // the latency of its load.
        Cell visited_cell{};
        Cell xor_mask{};
        duplex_rows(row_, partner, [&]<std::size_t Column>(const Cell& output) {
          if constexpr (Column != 0)
            write<Column - 1>(visited, lyra2::xor_cells(visited_cell, xor_mask));
          visited_cell = thread_group_.load((Size * visited) + Column);
          xor_mask = output;
        });
        write<Size - 1>(visited, lyra2::xor_cells(visited_cell, xor_mask));
      });
      lyra2::xor_into_state(state_, thread_group_.load(Size * partner));
    }

   private:
    using Cell = lyra2::Cell<Row>;
    using Cells = std::array<Cell, Size>;

    template <std::size_t Column>
    SLUICE_HD void write(u32 row, const Cell& cell) {
      row_[Column] = cell;
      thread_group_.store((Size * row) + Column, cell);
    }

    /// Absorbs the sums of `previous` and row `partner`, cell by cell. Each output is XORed into
    /// the partner's cell and then passed to `on_output`. Cells are prefetched one round ahead.
    template <class Callback>
    SLUICE_HD void duplex_rows(const Cells& previous, u32 partner, const Callback& on_output) {
      thread_group_.synchronize();
      Cell partner_cell = thread_group_.load(Size * partner);
      static_for<0, Size>([&]<std::size_t Column>() {
        const u32 cell = (Size * partner) + Column;
        const Cell sum = lyra2::add_cells(previous[Column], partner_cell);
        const Cell rotated = thread_group_.load_rotated(cell);
        if constexpr (Column + 1 < Size) partner_cell = thread_group_.load(cell + 1);
        const Cell output = absorb(sum);
        thread_group_.store_rotated(cell, lyra2::xor_cells(rotated, output));
        thread_group_.synchronize();
        on_output.template operator()<Column>(output);
      });
    }

    /// Returns the low half of state word `index`, which is below 16.
    SLUICE_HD u32 get_state_word(u32 index) const {
      Row row = state_[0];
      static_for<1, 4>([&]<std::size_t I>() {
        if (index / 4 == I) row = state_[I];
      });
      return thread_group_.broadcast_word(row, index % 4);
    }

    /// Returns the state's first twelve words.
    SLUICE_HD Cell absorb(const Cell& cell) {
      lyra2::xor_into_state(state_, cell);
      lyra2::round<ThreadGroup>(state_, math_);
      return slice<3>(state_);
    }

    const ThreadGroup& thread_group_;
    const Math& math_;
    lyra2::Rows<Row>& state_;
    Cells row_{};  ///< The row that was written last.
  };
};

}  // namespace sluice
