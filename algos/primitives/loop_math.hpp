// Support for Math types that need a separate register for each rotation in a loop body. That
// register is tied to a loop-invariant value, the anchor.
#pragma once

#include "algos/portable.hpp"

namespace sluice {

template <class Math>
concept NeedsAnchors = requires(const Math& math) { math.with_anchor(u32{}); };

/// Returns the Math for one step of a loop body. `anchor` is any loop-invariant variable; steps
/// that rotate by the same distance need distinct anchors.
template <class Math>
SLUICE_HD constexpr decltype(auto) with_anchor(const Math& math, u32 anchor) {
  if constexpr (NeedsAnchors<Math>) {
    return math.with_anchor(anchor);
  } else {
    return math;
  }
}

/// Rounds per loop iteration of Salsa, ChaCha and CubeHash. Two rounds have as many steps as the
/// state has words to use as anchors.
template <class Math>
inline constexpr u32 rounds_per_iteration = NeedsAnchors<Math> ? 2 : 4;

}  // namespace sluice
