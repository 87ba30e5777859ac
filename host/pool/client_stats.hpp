#pragma once

#include "host/mining/stats.hpp"
#include "host/util/json.hpp"

namespace sluice {

/// The result of yiimp's client.get_stats.
Json make_client_stats(const DeviceStats& stats, const Algorithm& algorithm);

}  // namespace sluice
