#pragma once

#include "cuda/chain/lookup_stages.hpp"
#include "cuda/chain/stage_launch.hpp"
#include "cuda/runtime/pipe_policy.hpp"
#include "cuda/runtime/stream.hpp"

namespace sluice::gpu {

/// Enqueues the kernel of `stage` on `stream`.
void launch_stage(chain::Stage stage, const Stream& stream, const StageLaunch& launch,
                  PipePolicy pipe_policy, StageOverlap overlap = StageOverlap::off);

}  // namespace sluice::gpu
