// Tests that apply to every algorithm on every device.
#include <algorithm>
#include <deque>
#include <thread>

#include "algos/in_register/algorithm.hpp"
#include "host/mining/self_test.hpp"
#include "host/protocol/server/share_validator.hpp"
#include "host/util/strings.hpp"
#include "tests/devices/search_checks.hpp"
#include "tests/support/all_algorithms.hpp"
#include "tests/support/known_answers.hpp"
#include "tests/support/reference.hpp"

namespace sluice::test {
namespace {

using SearcherCheck = std::function<void(Searcher&, const Algorithm&)>;

void check_on_every_device(const Algorithm& algorithm, const SearcherCheck& check) {
  for (const Device& device : list_test_devices()) {
    CAPTURE(device.name, algorithm.name);
    check(*device.make_searcher(algorithm), algorithm);
    const bool has_several_kernels = is_in_family<InRegisterAlgorithm>(algorithm) ||
                                     is_in_family<cryptonight::CryptoNightAlgorithm>(algorithm);
    if (!has_several_kernels) return;  // The other devices would run the same code.
  }
}

template <class Filter>
void check_selected_algorithms(const Filter& is_selected, const SearcherCheck& check) {
  int selected_count = 0;
  for (const Algorithm* algorithm : get_registry()) {
    if (!std::invoke(is_selected, *algorithm)) continue;
    check_on_every_device(*algorithm, check);
    ++selected_count;
  }
  CHECK(selected_count != 0);
}

/// Checks each of the `solutions` of `work` against OpenSSL's digest.
void check_openssl_digests(std::span<const Solution> solutions, const Algorithm& algorithm,
                           const Work& work) {
  CHECK(std::ranges::all_of(solutions, [&](const Candidate& solution) {
    const Bytes expected = demo::openssl_hash(algorithm.standard_digest,
                                              algorithm.make_candidate_input(work, solution).bytes);
    return solution.digest == Digest::from_bytes(ByteView{expected}.first<Digest::size>());
  }));
}

bool has_standard_digest(const Algorithm& algorithm) {
  return algorithm.standard_digest.repeat_count != 0;
}
bool hashes_block_header(const Algorithm& algorithm) {
  return get_coin(algorithm).protocol == "stratum" || get_coin(algorithm).protocol == "sia";
}

}  // namespace

TEST_CASE("every known answer is reproduced") {
  check_all_algorithms(
      list_test_devices().front(), [](const Device& device, const Algorithm& algorithm) {
        if (algorithm.has_proofs()) return;  // A device does not search for a given proof.
        const auto searcher = device.make_searcher(algorithm);
        const std::vector<Row> rows = get_known_answer_rows(algorithm);
        expect(!rows.empty(), "the algorithm has no known answers");
        for (const Row& row : rows) {
          expect(compute_device_hash(*searcher, algorithm, row.input) == row.digest,
                 "wrong digest for input " + to_hex(row.input.bytes));
        }
      });
}

TEST_CASE("the self-test passes with every kernel variant") {
  const auto run_self_test = [](const Device& device, const Algorithm& algorithm) {
    run_device_self_test(*device.make_searcher(algorithm), algorithm);
  };
  std::vector algorithms(get_registry().begin(), get_registry().end());
  for (const Device& device : list_test_devices()) {
    check_all_algorithms(device, run_self_test, algorithms);
    // The other devices would build the same datasets again, and run the same code on them.
    std::erase_if(algorithms, [](const Algorithm* algorithm) {
      return algorithm->get_epoch_key(0).has_value();
    });
  }
}

TEST_CASE("the nonces of real blocks are found from their own targets") {
  REQUIRE_FALSE(load_real_block_rows().empty());
  for (const Row& row : load_real_block_rows()) {
    if (is_in_family<cryptonight::CryptoNightAlgorithm>(*row.algorithm)) continue;
    check_on_every_device(*row.algorithm, [&](Searcher& searcher, const Algorithm& algorithm) {
      // All 2^32 nonces where that is fast; else a range that ends at the known nonce.
      const u64 nonce = algorithm.load_nonce(row.input);
      const u64 preceding_count = std::min(nonce, searcher.batch_hashes() / 8);
      const bool is_full_range = searcher.depth() > 1 && algorithm.rolls_versions;
      Work work{row.input,
                is_full_range ? NonceRange{0, nonce_space}
                              : NonceRange{nonce - preceding_count, preceding_count + 1},
                {},
                Target::from_compact(load_le<u32>(&row.input.bytes[block_header::bits]))};
      store_le(&work.input.bytes[block_header::nonce], u32{0});
      CHECK(std::ranges::count(searcher.search(work).solutions, Solution{{nonce, 0, row.digest}}) ==
            1);
    });
  }
}

TEST_CASE("unaligned ranges give exactly OpenSSL's solutions") {
  const u64 count = GENERATE(1, 255, 257, 5001);
  const double hashes_per_share = GENERATE(1, 7);
  check_selected_algorithms(
      has_standard_digest, [&](Searcher& searcher, const Algorithm& algorithm) {
        for (const u64 first_nonce : {u64{0}, u64{0x12345677}, nonce_space - count}) {
          const Work work = make_easy_work(algorithm, {first_nonce, count}, hashes_per_share);
          const SearchResult result = searcher.search(work);
          check_result(result, algorithm, work);
          if (count >= static_cast<u64>(hashes_per_share)) CHECK_FALSE(result.solutions.empty());
        }
      });
}

TEST_CASE(
    "an unaligned range of every algorithm gives exactly the solutions that the CPU verifies") {
  check_selected_algorithms(
      hashes_block_header, [](Searcher& searcher, const Algorithm& algorithm) {
        const u64 count = searcher.depth() > 1 ? 1301 : 19;  // On a GPU, more than one block.
        const Work work = make_easy_work(algorithm, {nonce_space - count, count}, 2);
        check_nonempty_result(searcher.search(work), algorithm, work);
        check_known_answer_search(searcher, algorithm, count);
      });
}

TEST_CASE("rolled versions give exactly OpenSSL's solutions") {
  const auto [bits, count] = GENERATE(table<u32, u64>(
      {{0x1fffe000, 1}, {0x1fffe000, 131}, {0x2000, 1001}, {0x10006000, 257}, {0x00f82000, 129}}));
  const Work base_work{{}, {nonce_space - count, count}, VersionMask{bits}, {}};
  check_selected_algorithms(&Algorithm::rolls_versions, [&](Searcher& searcher,
                                                            const Algorithm& algorithm) {
    const Work work = make_easy_work(algorithm, base_work.nonces, 5, base_work.version_mask.bits());
    check_nonempty_result(searcher.search(work), algorithm, work);
  });
}

TEST_CASE("a large batch gives the same solutions as its subranges") {
  const u32 bits = GENERATE(0U, 0x6000U, 0x1fffe000U);
  check_on_every_device(get_algorithm_by_name("sha256d"), [&](Searcher& searcher,
                                                              const Algorithm& algorithm) {
    const u64 hash_count = searcher.batch_hashes() / 2;
    Work work = make_easy_work(algorithm, {}, static_cast<double>(hash_count) / 500, bits);
    const u64 subrange_size = (hash_count / work.version_mask.version_count() / 97) + 1;
    std::vector<Solution> subrange_solutions;
    for (u64 first_nonce = 0; first_nonce < 97 * subrange_size; first_nonce += subrange_size) {
      work.nonces = {first_nonce, subrange_size};
      std::ranges::copy(searcher.search(work).solutions, std::back_inserter(subrange_solutions));
    }
    std::ranges::sort(subrange_solutions, BestFirst{});
    work.nonces = {0, 97 * subrange_size};
    CHECK_THAT(static_cast<double>(subrange_solutions.size()), WithinRel(500, 0.25));
    CHECK((searcher.search(work).solutions == subrange_solutions));
    check_openssl_digests(subrange_solutions, algorithm, work);
  });
}

TEST_CASE("solutions that are several batches apart are all found") {
  const Algorithm& algorithm = get_algorithm_by_name("sha256d");
  const auto searcher = list_test_devices().front().make_searcher(algorithm);
  const u32 bits = GENERATE(0U, 0x1fffe000U);
  const u64 hash_count = searcher->batch_hashes() / (searcher->depth() > 1 ? 1 : 32);
  const Target rare_target = Target::from_hashes_per_share(4.0 * static_cast<double>(hash_count));
  const auto find_rare_solutions = [&](const Target& search_target) {
    constexpr u64 batch_count = 200;
    Work work =
        make_easy_work(algorithm, {0, hash_count / VersionMask{bits}.version_count()}, 1, bits);
    work.target = search_target;
    std::vector<Solution> found;
    for (u64 begun_count = 0, finished_count = 0; finished_count < batch_count; ++finished_count) {
      for (; begun_count < std::min(batch_count, finished_count + searcher->depth());
           ++begun_count) {
        work.input.bytes[block_header::merkle_root] = static_cast<u8>(begun_count);
        searcher->begin(work, {});
      }
      const SearchResult result = searcher->finish();
      work.input.bytes[block_header::merkle_root] = static_cast<u8>(finished_count);
      check_openssl_digests(result.solutions, algorithm, work);
      std::ranges::copy_if(
          result.solutions, std::back_inserter(found),
          [&](const Candidate& solution) { return rare_target.is_met_by(solution.digest); });
    }
    return found;
  };
  const std::vector<Solution> found = find_rare_solutions(rare_target);
  CHECK(found.size() > 20);
  CHECK((found ==
         find_rare_solutions(Target::from_hashes_per_share(static_cast<double>(hash_count) / 16))));
}

TEST_CASE("a batch that is split into launches gives the same solutions") {
  const auto [bits, count] = GENERATE(table<u32, u64>({{0, 5}, {0, 5001}, {0x1fffe000, 67}}));
  Work work =
      make_easy_work(get_algorithm_by_name("sha256d"), {nonce_space - count, count}, 3, bits);
  work.launch_count = GENERATE(7, Work::max_launch_count);
  check_on_every_device(get_algorithm_by_name("sha256d"),
                        [&](Searcher& searcher, const Algorithm& algorithm) {
                          check_nonempty_result(searcher.search(work), algorithm, work);
                        });
}

TEST_CASE("the target is exact to its last bit") {
  const auto check = [](Searcher& searcher, const Algorithm& algorithm) {
    const Row row = get_known_answer_rows(algorithm).front();
    Work work{row.input, {algorithm.load_nonce(row.input), 1}, {}, Target{row.digest}};
    CHECK(searcher.search(work).solutions.size() == 1);
    REQUIRE(work.target.limit.words[0] != 0);
    --work.target.limit.words[0];
    CHECK(searcher.search(work).solutions.empty());
  };
  check_selected_algorithms(hashes_block_header, check);
  for (const char* name : {"cn/upx2", "kawpow", "ethash"})
    check_on_every_device(get_algorithm_by_name(name), check);
}

TEST_CASE("solutions that overflow the candidate buffer are all found") {
  const auto [bits, count] = GENERATE(table<u32, u64>({{0, 100'003}, {0x1fffe000, 397}}));
  const Work work = make_easy_work(get_algorithm_by_name("sha256d"), {77, count}, 1.5, bits);
  check_on_every_device(get_algorithm_by_name("sha256d"),
                        [&](Searcher& searcher, const Algorithm& algorithm) {
                          check_nonempty_result(searcher.search(work), algorithm, work);
                        });
}

TEST_CASE("batches in flight keep their own work and order") {
  check_on_every_device(
      get_algorithm_by_name("sha256d"), [](Searcher& searcher, const Algorithm& algorithm) {
        std::deque<Work> in_flight;
        for (u32 batch = 0; batch < 10; ++batch) {
          Work work =
              make_easy_work(algorithm, {u64{batch} * 1000, 300}, 3 + batch, batch % 2 * 0x6000);
          work.input.bytes[block_header::merkle_root] = static_cast<u8>(batch);
          searcher.begin(work, {});
          in_flight.push_back(work);
          if (in_flight.size() < searcher.depth()) continue;
          check_nonempty_result(searcher.finish(), algorithm, in_flight.front());
          in_flight.pop_front();
        }
      });
}

TEST_CASE("a stop request ends a batch early and does not affect the next") {
  const Algorithm& algorithm = get_algorithm_by_name(GENERATE("sha256d", "cn/upx2", "cn/gpu"));
  const auto searcher = list_test_devices().front().make_searcher(algorithm);
  const std::stop_source stop;
  searcher->begin(make_easy_work(algorithm, {0, nonce_space}, 1e15), stop.get_token());
  const std::jthread stop_thread{[&] {
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    stop.request_stop();
  }};
  CHECK(searcher->finish().hash_count < nonce_space);
  for (std::size_t i = 0; i < searcher->depth(); ++i)
    searcher->begin(make_easy_work(algorithm, {0, 3}, 1), {});
  for (std::size_t i = 0; i < searcher->depth(); ++i)
    CHECK(searcher->finish().solutions.size() == 3);
}

}  // namespace sluice::test
