#include "host/solo/payments.hpp"

#include <algorithm>
#include <limits>

#include "host/solo/address.hpp"
#include "host/solo/response.hpp"
#include "host/util/strings.hpp"

namespace sluice::solo {
namespace {

/// Members that sluice implements, or whose values are no payments whatever they resemble.
constexpr auto handled_members = std::to_array<std::string_view>(
    {"transactions", "coinbaseaux", "default_witness_commitment", "signet_challenge", "mweb",
     "workid", "longpollid", "masternode", "superblock", "payee", "payee_amount",
     "coinbase_payload"});

/// Substrings of the names that forks give to required payments and commitments.
constexpr auto requirement_keywords = std::to_array<std::string_view>(
    {"payee", "payment", "payout", "script", "address", "founder", "treasury", "charity", "fund",
     "devfee", "devreward", "commitment", "claimtrie", "stateroot", "utxoroot", "saplingroot"});

/// Whether `text` is an address, or a P2PKH or P2SH script in hex.
bool is_recipient(std::string_view text) {
  return (text.size() == 50 && text.starts_with("76a914") && text.ends_with("88ac")) ||
         (text.size() == 46 && text.starts_with("a914") && text.ends_with("87")) ||
         is_valid_address(text);
}

/// Whether a member's `name` denotes a payment or a commitment, and not its activation height.
bool has_requirement_keyword(std::string_view name) {
  const std::string lowercase_name = to_lower(name);
  const auto is_in_name = [&](std::string_view word) { return lowercase_name.contains(word); };
  return std::ranges::any_of(requirement_keywords, is_in_name) && !is_in_name("height") &&
         !is_in_name("start") && !is_in_name("description");
}

/// Whether `value`, or a value nested in it, has a recipient, or is a nonzero number or a nonempty
/// string in a member whose name has a requirement keyword (`has_keyword`, for `value` itself).
/// Booleans and empty containers, as in `"founder": {}`, require nothing.
bool contains_requirement(const Json& value, bool has_keyword) {
  if (const std::optional<std::string> text = value.text()) {
    return (has_keyword && !text->empty()) || is_recipient(*text);
  }
  if (const std::optional<double> number = value.number()) return has_keyword && *number != 0;
  return std::ranges::any_of(
             value.items(),
             [&](const Json& item) { return contains_requirement(item, has_keyword); }) ||
         std::ranges::any_of(value.members(), [&](const auto& member) {
           return is_recipient(member.first) ||
                  contains_requirement(member.second, has_requirement_keyword(member.first)) ||
                  (has_keyword && member.second.number().value_or(0) != 0);
         });
}

bool has_requirement(std::string_view member_name, const Json& value) {
  return contains_requirement(value, has_requirement_keyword(member_name));
}

NodeError make_unsupported_error(std::string_view member_name) {
  return {NodeErrorKind::fatal,
          std::format("the block template requires '{}', a payment or commitment in a form that "
                      "sluice does not support",
                      member_name)};
}

/// Returns nothing for a placeholder, which a node sends while it has no payee.
std::optional<Payment> parse_payment(const std::string& member_name, const Json& entry,
                                     const AddressDecoder& decode_address) {
  const bool has_script = !entry["script"].text().value_or("").empty();
  const std::string payee = entry["payee"].text().value_or("");
  if (entry["amount"].is_null() || (!has_script && payee.empty())) {
    if (has_requirement(member_name, entry) || entry["amount"].number().value_or(0) != 0) {
      throw make_unsupported_error(member_name);
    }
    return std::nullopt;
  }
  // `script` takes precedence: Dash's credit pool output is OP_RETURN, with an empty `payee`.
  return Payment{
      parse_integer(entry["amount"], member_name + ".amount", 0, std::numeric_limits<i64>::max()),
      has_script ? rpc::read_hex(entry["script"], member_name + ".script") : decode_address(payee)};
}

}  // namespace

std::vector<Payment> parse_required_payments(const Json& fields,
                                             const AddressDecoder& decode_address) {
  for (const auto& [name, value] : fields.members()) {
    if (!std::ranges::contains(handled_members, name) && has_requirement(name, value)) {
      throw make_unsupported_error(name);
    }
  }
  std::vector<Payment> payments;
  for (const char* name : {"masternode", "superblock"}) {
    // Before Dash 0.13, `masternode` is one object.
    const Json member = fields[name];
    for (const Json& entry : member.is_array() ? member.items() : std::vector{member}) {
      if (auto payment = parse_payment(name, entry, decode_address)) {
        payments.push_back(std::move(*payment));
      }
    }
  }
  // Before Dash 0.12.1, the masternode is `payee`. Some forks send both forms of one payment.
  if (!fields["payee"].text().value_or("").empty() || has_requirement("payee", fields["payee"])) {
    const Json entry =
        Json::object({{"payee", fields["payee"]}, {"amount", fields["payee_amount"]}});
    auto payment = parse_payment("payee", entry, decode_address);
    if (payment && !std::ranges::contains(payments, *payment)) {
      payments.push_back(std::move(*payment));
    }
  }
  return payments;
}

}  // namespace sluice::solo
