// The integer program that cn/r generates from the block height. The CPU interprets it; for a GPU
// it is compiled.
#pragma once

#include <string>
#include <vector>

#include "algos/cryptonight/main_loop.hpp"

namespace sluice::cryptonight {

/// Updates register `target` with register `source`.
struct Instruction {
  enum Operation : u8 { multiply, add, subtract, rotate_right, rotate_left, exclusive_or };

  Operation operation;
  u8 target;
  u8 source;
  u32 constant;  ///< A second addend, for `add`.

  u32 apply(u32 x, u32 y) const {
    switch (operation) {
      case multiply:
        return x * y;
      case add:
        return x + y + constant;
      case subtract:
        return x - y;
      case rotate_right:
        return rotr32_by(x, y);
      case rotate_left:
        return rotr32_by(x, -y);
      case exclusive_or:
        return x ^ y;
    }
    std::unreachable();
  }
};

struct RandomProgram {
  std::vector<Instruction> instructions;

  static RandomProgram for_height(u64 height);

  void run(ProgramRegisters& registers) const {
    for (const Instruction& instruction : instructions) {
      u32& target = registers[instruction.target];
      target = instruction.apply(target, registers[instruction.source]);
    }
  }

  /// Returns `run` as PTX, for the registers value0 to value8.
  std::string generate_ptx() const;
};

}  // namespace sluice::cryptonight
