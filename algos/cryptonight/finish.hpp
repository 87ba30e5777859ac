// The last phase of a hash: the imploded state is permuted again and selects the finaliser.
#pragma once

#include "algos/cryptonight/sponge.hpp"
#include "algos/primitives/blake.hpp"
#include "algos/primitives/groestl.hpp"
#include "algos/primitives/jh.hpp"
#include "algos/primitives/skein.hpp"

namespace sluice::cryptonight {

enum class Finaliser : u8 { blake, groestl, jh, skein, none };

/// `sponge` must have had its last permutation.
SLUICE_HD Finaliser select_finaliser(const Sponge& sponge, Base base) {
  return base == Base::floats ? Finaliser::none : static_cast<Finaliser>(sponge.lanes[0] & 3);
}

template <Finaliser FinaliserId>
SLUICE_HD Digest finalise(const Sponge& sponge) {
  const Words<50> message = as_words<little>(sponge.lanes);
  constexpr PortableOps ops;
  if constexpr (FinaliserId == Finaliser::blake) return {compute_hash<Blake256>(message, ops)};
  if constexpr (FinaliserId == Finaliser::groestl)
    return {compute_hash<Groestl<256>>(message, ops)};
  if constexpr (FinaliserId == Finaliser::jh) return {compute_hash<Jh<256>>(message, ops)};
  if constexpr (FinaliserId == Finaliser::skein) return {compute_hash<Skein<256>>(message, ops)};
  return {slice<8>(message)};
}

/// Calls `visitor.operator()<FinaliserId>()` for each finaliser.
template <class Visitor>
void for_each_finaliser(const Visitor& visitor) {
  static_for<0, static_cast<std::size_t>(Finaliser::none) + 1>(
      [&]<std::size_t I>() { visitor.template operator()<static_cast<Finaliser>(I)>(); });
}

}  // namespace sluice::cryptonight
