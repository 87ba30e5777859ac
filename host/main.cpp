#include "host/app/commands.hpp"
#include "host/app/process.hpp"
#include "host/cli/configure.hpp"
#include "host/util/allocator.hpp"
#include "host/util/strings.hpp"

namespace sluice {
namespace {

void print_error(std::string_view text) {
  std::ignore = std::fputs(("sluice: " + escape_unprintable(text) + '\n').c_str(), stderr);
}

ExitCode run_command(const Options& options, Restarter& restarter) {
  for (const std::string& warning : options.warnings) print_error(warning);
  switch (options.command) {
    case Command::mine:
      return mine_on_pool(options, restarter);
    case Command::demo:
      return mine_on_demo_pool(options);
    case Command::benchmark:
      return run_benchmark(options);
    case Command::tune:
      return run_tuning(options);
    case Command::hash:
      return print_hash(options);
    case Command::self_test:
      return run_self_test(options);
    case Command::list_algorithms:
      return list_algorithms();
    case Command::list_devices:
      return list_devices(options);
    case Command::help:
      return print_help();
    case Command::version:
      return print_version();
  }
  throw std::logic_error("unknown command");
}

}  // namespace
}  // namespace sluice

int main(int argc, char** argv) {
  using namespace sluice;
  limit_heap_retention();
  try {
    Restarter restarter{{argv, argv + argc}};
    const cli::CommandLine line = cli::read_command_line(restarter.get_arguments());
    overwrite_arguments({argv, argv + argc}, line.masked_arguments);
    return static_cast<int>(
        run_command(cli::configure(line, restarter.get_config_texts()), restarter));
  } catch (const std::exception& error) {
    print_error(error.what());
    return static_cast<int>(get_exit_code(error));
  }
}
