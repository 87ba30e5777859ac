#include "host/solo/block_template.hpp"

#include <algorithm>
#include <limits>

#include "host/solo/response.hpp"

namespace sluice::solo {
namespace {

constexpr std::array<std::string_view, 5> known_rules{"csv", "segwit", "taproot", "mweb", "signet"};
constexpr i64 max_u32 = std::numeric_limits<u32>::max();

/// A '!' marks a rule that changes how a block is built.
void parse_rules(const Json& rules, BlockTemplate& block) {
  for (const Json& item : rules.items()) {
    const std::string rule = rpc::read_text(item, "a rule");
    const std::string name = rule.substr(rule.starts_with('!') ? 1 : 0);
    if (name != rule && std::ranges::find(known_rules, name) == known_rules.end()) {
      throw NodeError(
          NodeErrorKind::fatal,
          std::format("the block template requires the rule '{}', which sluice does not support",
                      name));
    }
    block.has_segwit |= name == "segwit";
    block.has_taproot |= name == "taproot";
  }
}

/// BIP 325: a block needs a witness commitment, and a signature unless the challenge is OP_TRUE.
void check_signet(const Json& fields, const BlockTemplate& block) {
  const auto is_signet = [](const Json& rule) {
    return rule.text() == "!signet" || rule.text() == "signet";
  };
  const Json challenge = fields["signet_challenge"];
  if (challenge.is_null() && std::ranges::none_of(fields["rules"].items(), is_signet)) return;
  if (challenge.text() != "51") {
    throw NodeError(NodeErrorKind::fatal,
                    std::format("sluice cannot sign signet blocks: it requires a signet_challenge "
                                "of 51 (OP_TRUE), not {}",
                                challenge.dump()));
  }
  if (block.witness_commitment.empty()) {
    throw InvalidInputError("default_witness_commitment is missing, which a signet requires");
  }
}

void parse_coinbase_outputs(const Json& fields, const AddressDecoder& decode_address,
                            BlockTemplate& block) {
  block.payments = parse_required_payments(fields, decode_address);
  if (fields["coinbasevalue"].is_null() && !fields["coinbasetxn"].is_null()) {
    throw NodeError(NodeErrorKind::fatal,
                    "the block template requires 'coinbasetxn', which sluice does not support");
  }
  block.reward =
      parse_integer(fields["coinbasevalue"], "coinbasevalue", 0, std::numeric_limits<i64>::max());
  for (const Payment& payment : block.payments) {
    if (payment.amount > block.reward)
      throw InvalidInputError("the required payments exceed coinbasevalue");
    block.reward -= payment.amount;
  }
  if (const Json commitment = fields["default_witness_commitment"]; !commitment.is_null()) {
    block.witness_commitment = rpc::read_hex(commitment, "default_witness_commitment");
  }
}

/// Checks hex without decoding it, in a loop that the compiler can vectorise.
std::string parse_hex_text(const Json& field, std::string_view name) {
  std::string text = rpc::read_text(field, name);
  u8 error_flags = text.size() % 2;
  for (const u8 character : text) {
    const u8 as_digit = character - '0';
    const u8 as_letter = (character | 0x20) - 'a';
    error_flags |= static_cast<u8>(as_digit > 9 && as_letter > 5);
  }
  if (error_flags != 0) throw InvalidInputError("{} is not an even number of hex digits", name);
  return text;
}

Input parse_header(const Json& fields, const Digest& previous) {
  Bytes header(block_header::size);
  const u64 version =
      parse_integer(fields["version"], "version", std::numeric_limits<i32>::min(), max_u32);
  store_le(&header[block_header::version], static_cast<u32>(version));
  std::ranges::copy(previous.bytes(), &header[block_header::previous_hash]);
  u64 time = parse_integer(fields["curtime"], "curtime", 0, max_u32);
  if (!fields["mintime"].is_null()) {
    time = std::max(time, parse_integer(fields["mintime"], "mintime", 0, max_u32));
  }
  store_le(&header[block_header::time], static_cast<u32>(time));
  store_le(&header[block_header::bits], rpc::read_word(fields["bits"], "bits"));
  return {header, parse_integer(fields["height"], "height", 1, max_u32)};
}

/// Nodes that predate segwit name the id "hash", or omit it.
Digest parse_transaction_id(const Json& transaction, const MerkleRule& merkle) {
  for (const char* key : {"txid", "hash"}) {
    if (!transaction[key].is_null()) return rpc::read_number(transaction[key], key);
  }
  return merkle.leaf(rpc::read_hex(transaction["data"], "a transaction"));
}

void parse_transactions(const Json& transactions, const MerkleRule& merkle, BlockTemplate& block) {
  if (!transactions.is_array()) throw InvalidInputError("transactions is not an array");
  for (const Json& transaction : transactions.items()) {
    const std::string data = parse_hex_text(transaction["data"], "a transaction");
    constexpr std::size_t marker_offset = 2 * sizeof(u32);
    const bool has_witness =
        std::string_view{data}.substr(std::min(marker_offset, data.size())).starts_with("0001");
    if (block.has_segwit && has_witness && block.witness_commitment.empty()) {
      throw InvalidInputError(
          "a transaction has a witness, but default_witness_commitment is missing");
    }
    block.tail += data;
    block.transaction_ids.push_back(parse_transaction_id(transaction, merkle));
  }
}

}  // namespace

Json list_supported_rules() {
  return Json::array(std::vector<Json>(known_rules.begin(), known_rules.end()));
}

BlockTemplate parse_template(const Json& fields, const MerkleRule& merkle,
                             const AddressDecoder& decode_address) {
  BlockTemplate block;
  parse_rules(fields["rules"], block);
  block.previous = rpc::read_number(fields["previousblockhash"], "previousblockhash");
  block.header = parse_header(fields, block.previous);
  block.target = rpc::read_target(fields["target"]);
  parse_coinbase_outputs(fields, decode_address, block);
  check_signet(fields, block);
  for (const auto& [name, flags] : fields["coinbaseaux"].members()) {
    append(block.script_flags, rpc::read_hex(flags, "coinbaseaux"));
  }
  if (const Json payload = fields["coinbase_payload"]; !payload.is_null()) {
    block.coinbase_payload = rpc::read_hex(payload, "coinbase_payload");
  }
  parse_transactions(fields["transactions"], merkle, block);
  if (!fields["mweb"].is_null()) block.tail += "01" + parse_hex_text(fields["mweb"], "mweb");
  return block;
}

}  // namespace sluice::solo
