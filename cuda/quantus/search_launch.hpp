// The kernels' interface to the searcher.
#pragma once

#include <span>

#include "cuda/quantus/round_tables.hpp"
#include "cuda/runtime/search_output.hpp"
#include "cuda/thrust/context.hpp"

namespace sluice::gpu::quantus {

/// With 128 registers per thread, one block fills a multiprocessor.
inline constexpr u32 block_threads = 512;

struct SearchLaunch {
  SearchOutput output;
  NonceRange nonces;
  u32 tile_nonces;  ///< For each block. A multiple of `block_threads`.
  const CoefficientTile* coefficients;
  State first_sbox_input;
  RoundAddends addends;
};

using SearchKernel = void (*)(SearchLaunch);

SearchKernel get_integer_kernel();
SearchKernel get_tensor_kernel();

/// Enqueues the exact computation of the digests of `candidates`, which are in device memory. That
/// discards the nonces that a search has hashed wrongly.
void compute_exact_digests(const ThrustContext& context, const State& midstate,
                           std::span<Candidate> candidates);

}  // namespace sluice::gpu::quantus
