// The subset of Bitcoin Script that a coinbase needs.
#pragma once

#include "algos/bytes.hpp"

namespace sluice::solo::script {

enum Opcode : u8 {
  op_0 = 0x00,
  op_1 = 0x51,
  op_dup = 0x76,
  op_equal = 0x87,
  op_equalverify = 0x88,
  op_hash160 = 0xa9,
  op_checksig = 0xac,
};

inline constexpr u32 max_small_number = 16;

/// Returns a script that pushes `data`, which has at most 75 bytes.
inline Bytes push_data(ByteView data) {
  Bytes script{static_cast<u8>(data.size())};
  append(script, data);
  return script;
}

/// Returns a script that pushes `number` in minimal encoding, as BIP 34 requires for the height.
inline Bytes push_number(u64 number) {
  if (number == 0) return {op_0};
  if (number <= max_small_number) return {static_cast<u8>(op_1 + number - 1)};
  Bytes digits;
  for (; number != 0; number >>= 8) digits.push_back(static_cast<u8>(number));
  if (digits.back() >= 0x80) digits.push_back(0);  // The top bit is the sign bit.
  return push_data(digits);
}

inline Bytes concatenate(std::initializer_list<Bytes> parts) {
  Bytes result;
  for (const Bytes& part : parts) append(result, part);
  return result;
}

}  // namespace sluice::solo::script
