// Coinbase outputs that a getblocktemplate response requires, besides the miner's.
#pragma once

#include <functional>

#include "algos/bytes.hpp"
#include "host/util/json.hpp"

namespace sluice::solo {

struct Payment {
  u64 amount = 0;
  Bytes script;

  friend bool operator==(const Payment&, const Payment&) = default;
};

/// Returns the output script for an address of the node's chain. Throws InvalidInputError.
using AddressDecoder = std::function<Bytes(std::string_view address)>;

/// Parses Dash's `masternode`, `superblock` and `payee` members. Throws NodeError with the member's
/// name if `fields` requires any other payment or commitment, and InvalidInputError if it is
/// malformed.
std::vector<Payment> parse_required_payments(const Json& fields,
                                             const AddressDecoder& decode_address);

}  // namespace sluice::solo
