// Boolean functions of 32 values at once, as circuits of three-input gates. Each gate is one GPU
// instruction; the compiler's own mapping of a formula needs up to half as many again.
#pragma once

#include "algos/primitives/hashing.hpp"

namespace sluice {

/// Bit 4a + 2b + c of TruthTable is the result.
template <u32 TruthTable>
SLUICE_HD constexpr u32 apply_gate(u32 a, u32 b, u32 c) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) {
    asm("lop3.b32 %0, %0, %1, %2, %3;" : "+r"(a) : "r"(b), "r"(c), "n"(TruthTable));
    return a;
  }
#endif
  const auto select_row = [&](int first) {
    return choose(c, 0 - ((TruthTable >> (first + 1)) & 1), 0 - ((TruthTable >> first) & 1));
  };
  return choose(a, choose(b, select_row(6), select_row(4)),
                choose(b, select_row(2), select_row(0)));
}

// A gate's truth table is its formula applied to these.
inline constexpr u32 gate_a = 0xf0;
inline constexpr u32 gate_b = 0xcc;
inline constexpr u32 gate_c = 0xaa;

SLUICE_HD constexpr u32 xor_three(u32 a, u32 b, u32 c) {
  return apply_gate<gate_a ^ gate_b ^ gate_c>(a, b, c);
}

struct Gate {
  u8 truth_table;
  u8 a_wire;
  u8 b_wire;
  u8 c_wire;
};

/// The first wires are the inputs, and each gate adds a wire. The circuits in use are the smallest
/// that a stochastic search found; the hashes' known answers test them.
template <std::size_t InputCount, std::size_t GateCount, std::size_t OutputCount>
struct Circuit {
  using Inputs = Words<InputCount>;

  std::array<Gate, GateCount> gates;
  std::array<u8, OutputCount> output_wires;
};

template <const auto& Which>
SLUICE_HD auto evaluate_circuit(
    const typename std::remove_cvref_t<decltype(Which)>::Inputs& inputs) {
  constexpr std::size_t input_count = sizeof inputs / sizeof(u32);
  constexpr auto circuit = Which;
  auto wires = slice<input_count + circuit.gates.size()>(inputs);
  static_for<0, circuit.gates.size()>([&]<std::size_t I>() {
    constexpr Gate gate = Which.gates[I];
    wires[input_count + I] =
        apply_gate<gate.truth_table>(wires[gate.a_wire], wires[gate.b_wire], wires[gate.c_wire]);
  });
  Words<circuit.output_wires.size()> outputs;
  static_for<0, circuit.output_wires.size()>(
      [&]<std::size_t I>() { outputs[I] = std::get<Which.output_wires[I]>(wires); });
  return outputs;
}

}  // namespace sluice
