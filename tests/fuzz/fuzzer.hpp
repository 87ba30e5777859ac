#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace sluice::test {

/// Each fuzzer defines this.
void fuzz_one_input(std::string_view input);

inline void require(bool condition) {
  if (!condition) std::abort();
}

}  // namespace sluice::test

// NOLINTNEXTLINE(misc-definitions-in-headers, readability-identifier-naming): libFuzzer's entry
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  sluice::test::fuzz_one_input({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
