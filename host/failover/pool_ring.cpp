#include "host/failover/pool_ring.hpp"

namespace sluice {

PoolSelection select_pool(const std::vector<PoolState>& pools, std::size_t preferred,
                          std::size_t current, Time time) {
  PoolSelection selection{current, std::vector<bool>(pools.size())};
  std::optional<std::size_t> fallback;
  for (std::size_t offset = 0; offset < pools.size(); ++offset) {
    const std::size_t pool_index = (preferred + offset) % pools.size();
    const PoolState& pool = pools[pool_index];
    if ((pool.settings.disabled || pool.limit_reached) && pool_index != preferred) continue;
    selection.connected_pools[pool_index] = true;
    if (pool.is_down(time)) {
      if (pool.is_minable() && !fallback) fallback = pool_index;
      continue;
    }
    // The devices keep the current pool's job until this pool has a minable one.
    if (pool.is_minable() || !pools[current].is_minable()) selection.current = pool_index;
    selection.connected_pools[selection.current] = true;
    return selection;
  }
  selection.all_are_down = true;
  selection.current = fallback.value_or(current);
  return selection;
}

std::optional<std::size_t> find_next_enabled(const std::vector<PoolState>& pools,
                                             std::size_t pool) {
  for (std::size_t offset = 1; offset < pools.size(); ++offset) {
    const std::size_t pool_index = (pool + offset) % pools.size();
    if (!pools[pool_index].settings.disabled) return pool_index;
  }
  return std::nullopt;
}

}  // namespace sluice
