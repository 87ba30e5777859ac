// Lyra2's matrix phases with half of an 8 by 8 matrix in registers, which doubles the hashes that
// fit a multiprocessor. The registers are a ring of the four rows that were written last, and each
// of the other rows has a slot in shared memory. The order of the written rows is fixed, so only
// the partner row has a location that depends on the hash.
#pragma once

#include "algos/primitives/lyra2.hpp"
#include "cuda/chain/lyra2_storage.hpp"
#include "cuda/runtime/multiply_add.cuh"

namespace sluice::gpu {

/// A step writes one row. A location below `lyra2_ring_rows` is a row's age in the ring, where the
/// written row has age 0. The next `lyra2_ring_rows` locations are the slots.
struct Lyra2RingStep {
  static constexpr u32 no_location = 15;

  u32 locations = ~0U;                  ///< Hex digit r is the location of row r during the step.
  u32 eviction_location = no_location;  ///< Receives the row that leaves the ring.

  constexpr u32 get_location(u32 row) const { return (locations >> (4 * row)) & 15; }

  /// Any slot, if no row leaves the ring.
  constexpr u32 get_eviction_slot() const { return eviction_location % lyra2_ring_rows; }

  /// The step that follows this one and writes `written_row`.
  constexpr Lyra2RingStep make_next(u32 written_row) const {
    Lyra2RingStep next{0};
    if (get_location(written_row) == no_location) {
      if (written_row >= lyra2_ring_rows) next.eviction_location = written_row;
    } else if (get_location(written_row) >= lyra2_ring_rows) {
      next.eviction_location = get_location(written_row);
    }
    for (u32 row = 0; row < 2 * lyra2_ring_rows; ++row) {
      u32 location = get_location(row);
      if (location < lyra2_ring_rows)
        location = location + 1 < lyra2_ring_rows ? location + 1 : next.eviction_location;
      next.locations |= (row == written_row ? 0 : location) << (4 * row);
    }
    return next;
  }
};

/// The steps of the setup phase, then those of the wandering phase. No row is written twice within
/// four steps, so a visited row is in a slot or is the oldest of the ring.
template <class Hash>
inline constexpr auto lyra2_ring_steps = [] {
  std::array<Lyra2RingStep, Hash::size + Hash::visit_count> steps{};
  Lyra2RingStep step;
  for (u32 i = 0; i < steps.size(); ++i)
    steps[i] = step = step.make_next(i < Hash::size ? i : Hash::get_visited_row(i - Hash::size));
  return steps;
}();

/// A lane accesses only its own words of the slots, so the ThreadGroup needs no barrier.
template <class Hash, class ThreadGroup, class Ops>
class Lyra2RingProcessor {
  using Row = typename ThreadGroup::Row;
  using Cell = typename ThreadGroup::Cell;
  static constexpr u32 size = Hash::size;
  static_assert(size == 2 * lyra2_ring_rows);

 public:
  __device__ Lyra2RingProcessor(const ThreadGroup& thread_group, const Ops& ops,
                                lyra2::Rows<Row>& state)
      : thread_group_(thread_group), ops_(ops), state_(state) {}

  __device__ void set_up() {
    static_for<0, size>([&]<std::size_t Column>() {
      ring_[size - 1 - Column][0] = slice<3>(state_);
      lyra2::round<ThreadGroup>(state_, ops_);
    });
    rolled_for<size - 1>([&](u32 i) {
      const Lyra2RingStep step = get_step(i + 1);
      select_partner(i == 0 ? Lyra2RingStep::no_location
                            : step.get_location(Hash::get_setup_partner(i + 1)));
      run_step<false>(step.get_eviction_slot());
    });
  }

  __device__ void wander() {
    rolled_for<Hash::visit_count>([&](u32 visit) {
      const Lyra2RingStep step = get_step(size + visit);
      select_partner(step.get_location(thread_group_.broadcast_word(state_[0], 0) % size));
      // Two exchanges with any slot keep the oldest row in the ring, and `run_step` free of
      // branches.
      if (step.eviction_location == Lyra2RingStep::no_location) {
        static_for<0, size>([&]<std::size_t Column>() {
          ring_[Column].back() = exchange_oldest(step.get_eviction_slot(), Column);
        });
      }
      run_step<true>(step.get_eviction_slot());
    });
    lyra2::xor_into_state(state_, read_partner(ring_[0], 0));
  }

 private:
  /// One column's cells of the ring, by age.
  using RingColumn = std::array<Cell, lyra2_ring_rows>;

  static __device__ Lyra2RingStep get_step(u32 index) {
    return get_runtime_table<lyra2_ring_steps<Hash>>()[index];
  }

  /// Returns `factor * x + y` for each 32-bit half. With a `factor` of 0 or 1 it selects on the
  /// multiply-add pipe.
  static __device__ Cell multiply_add(const Cell& x, u32 factor, const Cell& y) {
    Cell result;
    static_for<0, 3>([&]<std::size_t I>() {
      const auto compute_half = [&](int shift) -> u64 {
        return add_with_mad(static_cast<u32>(x[I][0] >> shift), static_cast<u32>(y[I][0] >> shift),
                            factor);
      };
      result[I][0] = compute_half(0) | (compute_half(32) << 32);
    });
    return result;
  }

  __device__ void select_partner(u32 location) {
    is_partner_in_slot_ = location / lyra2_ring_rows == 1;
    partner_slot_ = location % lyra2_ring_rows;
    static_for<0, lyra2_ring_rows>(
        [&]<std::size_t Age>() { is_partner_[Age] = location == Age ? 1 : 0; });
  }

  __device__ Cell read_partner(const RingColumn& cells, u32 column) const {
    Cell partner{};
    static_for<0, lyra2_ring_rows>(
        [&]<std::size_t Age>() { partner = multiply_add(cells[Age], is_partner_[Age], partner); });
    if (is_partner_in_slot_) partner = thread_group_.load((size * partner_slot_) + column);
    return partner;
  }

  /// Stores a cell of the ring's oldest row in `slot`, and returns the cell that it replaces.
  __device__ Cell exchange_oldest(u32 slot, u32 column) const {
    const Cell cell = thread_group_.load((size * slot) + column);
    thread_group_.store((size * slot) + column, ring_[column].back());
    return cell;
  }

  /// A visit XORs the outputs into the row from `slot`; a setup step writes a new row in reverse.
  /// Cells are fetched one round ahead.
  template <bool IsVisit>
  __device__ void run_step(u32 slot) {
    Cell next_partner;
    const auto advance_ring = [&]<std::size_t Column>() {
      RingColumn& cells = ring_[Column];
      const Cell visited = exchange_oldest(slot, Column);
      cells = {IsVisit ? visited : Cell{}, cells[0], cells[1], cells[2]};
      next_partner = read_partner(cells, Column);
    };
    std::array<Cell, size> written_row;
    advance_ring.template operator()<0>();
    static_for<0, size>([&]<std::size_t Column>() {
      RingColumn& cells = ring_[Column];
      const Cell partner = next_partner;
      const Cell previous = cells[1];
      lyra2::xor_into_state(state_, lyra2::add_cells(previous, partner));
      if constexpr (Column + 1 < size) advance_ring.template operator()<Column + 1>();
      lyra2::round<ThreadGroup>(state_, ops_);
      const Cell output = slice<3>(state_);

      const Cell updated = lyra2::xor_cells(partner, lyra2::rotate_cell<ThreadGroup>(output));
      if (is_partner_in_slot_) thread_group_.store((size * partner_slot_) + Column, updated);
      const Cell difference = multiply_add(partner, ~0U, updated);
      static_for<0, lyra2_ring_rows>([&]<std::size_t I>() {
        constexpr std::size_t age = lyra2_ring_rows - 1 - I;
        cells[age] = multiply_add(difference, is_partner_[age], cells[age]);
      });
      written_row[IsVisit ? Column : size - 1 - Column] =
          lyra2::xor_cells(IsVisit ? cells[0] : previous, output);
    });
    static_for<0, size>([&]<std::size_t Column>() { ring_[Column][0] = written_row[Column]; });
  }

  const ThreadGroup& thread_group_;
  const Ops& ops_;
  lyra2::Rows<Row>& state_;
  std::array<RingColumn, size> ring_{};
  bool is_partner_in_slot_ = false;
  u32 partner_slot_ = 0;
  Words<lyra2_ring_rows> is_partner_{};  ///< 1 at the partner's age, and 0 at the others.
};

}  // namespace sluice::gpu
