// The input is a config file. The only permitted exception is InvalidInputError.
#include "host/api/access.hpp"
#include "host/api/option_readers.hpp"
#include "host/cli/configure.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace sluice::test {

void fuzz_one_input(std::string_view input) {
  try {
    Options options;
    cli::apply_settings(cli::overlay_settings(cli::parse_config(input, "fuzz"), {}), options);
    api::check_groups(options.api);
    api::get_allowed_commands(options.api, Ipv4::loopback());
    for (const PoolEntry& entry : options.pools)
      require(options.make_pool_settings(entry).algorithm != nullptr);
  } catch (const InvalidInputError& error) {
    require(!std::string_view{error.what()}.empty());
  }
}

}  // namespace sluice::test
