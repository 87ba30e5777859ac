// GOSTcoin's current merkle rule. The hard fork that replaces it is not scheduled.
#pragma once

#include "algos/digest.hpp"

namespace sluice::chain {

Digest hash_gostcoin_leaf(ByteView transaction);

/// Ignores the right child, as GOSTcoin's nodes do.
Digest hash_gostcoin_parent(ByteView left_and_right);

}  // namespace sluice::chain
