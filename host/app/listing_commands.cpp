#include <curl/curl.h>

#include "algos/registry.hpp"
#include "host/app/commands.hpp"
#include "host/app/gpu_selection.hpp"
#include "host/cli/help.hpp"
#include "host/util/print.hpp"
#include "host/util/strings.hpp"
#include "host/util/version.hpp"

namespace sluice {

ExitCode list_algorithms() {
  for (const Algorithm* algorithm : get_registry()) {
    const auto aliases = split(algorithm->aliases, ' ');
    print_to(stdout, "{:14} {}{}{}\n", algorithm->name, algorithm->summary,
             aliases.empty() ? "" : "; also called ", join_strings(aliases, ", "));
  }
  return ExitCode::success;
}

ExitCode list_devices(const Options& options) {
  // Scripts written for ccminer read this list from stderr.
  for (const gpu::GpuInfo& gpu_info :
       select_gpus({.gpus = options.devices.gpus}, gpu::find_gpus())) {
    print_to(stderr, "GPU #{}: SM {}.{} {} @ {} MHz (MEM {})\n", gpu_info.index, gpu_info.major,
             gpu_info.minor, gpu_info.name, gpu_info.clock_mhz, gpu_info.memory_clock_mhz);
    if (options.log.debug) {
      print_to(stderr, "        PCI {}, {} multiprocessors, {} MiB\n", gpu_info.pci_address,
               gpu_info.multiprocessor_count, gpu_info.memory_bytes >> 20);
    }
  }
  return ExitCode::success;
}

ExitCode print_help() {
  print_to(stdout, "{}", cli::format_help_text());
  return ExitCode::success;
}

ExitCode print_version() {
  print_to(stdout, "sluice v{}\n{}\n", program_version, curl_version());
  return ExitCode::success;
}

}  // namespace sluice
