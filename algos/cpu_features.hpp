#pragma once

namespace sluice {

/// The instruction sets that the CPU code may use. Tests disable some to cover every code path.
struct CpuFeatures {
  bool avx2 = false;
  bool avx512 = false;
  bool aes = false;
  bool sha = false;
  bool bmi = false;  ///< BMI1 and BMI2.

  static const CpuFeatures& detected();
};

/// Compiles Function, with its callees inlined, once for each instruction set.
template <auto Function>
struct Multiversioned;

template <class... Parameters, void (*Function)(Parameters...)>
struct Multiversioned<Function> {
  [[gnu::flatten, gnu::target("avx512f")]] static void for_avx512(Parameters... parameters) {
    Function(parameters...);
  }

  [[gnu::flatten, gnu::target("avx2")]] static void for_avx2(Parameters... parameters) {
    Function(parameters...);
  }

  [[gnu::flatten, gnu::target("bmi,bmi2")]] static void for_bmi(Parameters... parameters) {
    Function(parameters...);
  }

  [[gnu::flatten]] static void for_sse2(Parameters... parameters) { Function(parameters...); }
};

}  // namespace sluice
