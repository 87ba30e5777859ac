// The records of the API's read commands, with ccminer's fields in ccminer's order.
#pragma once

#include "host/mining/history.hpp"

namespace sluice::api {

std::string format_summary_record(const Snapshot& snapshot);
std::string format_thread_records(const Snapshot& snapshot);
std::string format_pool_record(const PoolStats& pool);
std::string format_hardware_records(const Snapshot& snapshot);

/// `device` selects one worker; `nullopt` selects all.
std::string format_scan_records(const History& history, const Snapshot& snapshot,
                                std::optional<std::size_t> device);
std::string format_share_records(const History& history);
std::string format_memory_record(const History& history);

}  // namespace sluice::api
