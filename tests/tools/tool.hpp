// Helpers shared by the measurement and stress tools.
#pragma once

#include <format>
#include <span>

#include "host/util/json.hpp"
#include "host/util/strings.hpp"
#include "tests/harness/cache_directory.hpp"
#include "tests/harness/process.hpp"

namespace sluice::test {

using Arguments = std::vector<std::string>;

/// The command line for the sluice in this executable's directory, with `user_options` last.
inline Arguments make_sluice_command(std::string_view tool_options,
                                     std::span<const std::string> user_options) {
  Arguments words = split_words(tool_options);
  words.insert(words.begin(), get_sibling_path("sluice"));
  words.insert(words.end(), user_options.begin(), user_options.end());
  return words;
}

/// Runs a benchmark until each worker has a rate, and returns their total in hashes per second.
inline double measure_hash_rate(std::string_view tool_options,
                                std::span<const std::string> user_options) {
  Process miner{
      make_sluice_command(std::format("--benchmark --json -b 0 {}", tool_options), user_options)};
  if (miner.exit_code() != 0) throw std::runtime_error(miner.out() + miner.err());
  double total = 0;
  for (const Json& result : Json::parse(miner.out())["results"].items())
    total += result["hashes_per_second"].number().value();
  return total;
}

/// Turns an exception into a message and exit code 1.
inline int run_tool(int argc, char** argv, void (*tool)(const Arguments&)) noexcept {
  std::ignore = std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    const auto verthash_data = make_verthash_data_store();
    tool({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::ignore = std::fprintf(stderr, "FAILED: %s\n", error.what());
    return 1;
  }
}

}  // namespace sluice::test
