// The CPU back end. A searcher is single-threaded, and does its work inside `finish`.
#pragma once

#include "algos/cpu_features.hpp"
#include "algos/searcher.hpp"

namespace sluice::cpu {

std::unique_ptr<Searcher> make_searcher(const CpuFeatures& features, const Algorithm& algorithm,
                                        const LaunchOptions& options);

}  // namespace sluice::cpu
