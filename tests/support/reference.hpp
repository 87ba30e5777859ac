#pragma once

#include "algos/searcher.hpp"

namespace sluice::test {

inline constexpr u64 nonce_space = u64{1} << 32;

/// Work on the input of one of the algorithm's known answers.
Work make_easy_work(const Algorithm& algorithm, NonceRange nonces, double hashes_per_share,
                    u32 version_bits = 0);

/// Compares `result` with a sequential search by OpenSSL or, if it lacks the hash, by
/// `algorithm.hash`.
void check_result(const SearchResult& result, const Algorithm& algorithm, const Work& work);

}  // namespace sluice::test
