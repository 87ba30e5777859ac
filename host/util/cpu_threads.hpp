#pragma once

#include <sched.h>

#include <algorithm>

#include "algos/portable.hpp"

namespace sluice {

/// The size of this process's CPU affinity mask, which a container may restrict. At least 1.
inline u32 get_available_thread_count() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  return std::max(CPU_COUNT(&allowed), 1);
}

}  // namespace sluice
