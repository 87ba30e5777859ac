// The groups of the option table.
#pragma once

#include "host/cli/option_table.hpp"
#include "host/cli/values.hpp"

namespace sluice::cli {

OptionGroup make_command_options();
OptionGroup make_process_options();
OptionGroup make_log_options();
OptionGroup make_api_options();

OptionGroup make_device_options();
OptionGroup make_gpu_options();

OptionGroup make_per_pool_options();
OptionGroup make_connection_options();
OptionGroup make_work_options();
OptionGroup make_solo_options();
OptionGroup make_limit_options();

OptionGroup make_obsolete_options();

}  // namespace sluice::cli
