#include "algos/cpu_features.hpp"

namespace sluice {

const CpuFeatures& CpuFeatures::detected() {
  // NOLINTBEGIN(readability-implicit-bool-conversion): an int to GCC, a bool to clang
  static const CpuFeatures features{
      .avx2 = __builtin_cpu_supports("avx2") != 0,
      .avx512 = __builtin_cpu_supports("avx512f") != 0,
      .aes = __builtin_cpu_supports("aes") != 0,
      .sha = __builtin_cpu_supports("sha") != 0,
      .bmi = __builtin_cpu_supports("bmi") != 0 && __builtin_cpu_supports("bmi2") != 0,
  };
  // NOLINTEND(readability-implicit-bool-conversion)
  return features;
}

}  // namespace sluice
