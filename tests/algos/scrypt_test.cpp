#include "algos/primitives/scrypt.hpp"

#include <openssl/evp.h>

#include "algos/chain/cpu_ops.hpp"
#include "algos/registry.hpp"
#include "cuda/chain/launch_config.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu_models.hpp"
#include "tests/support/known_answers.hpp"

namespace sluice::test {
namespace {

Digest openssl_scrypt(ByteView header, u64 entries) {
  std::array<u8, Digest::size> hash{};
  REQUIRE(EVP_PBE_scrypt(reinterpret_cast<const char*>(header.data()), header.size(), header.data(),
                         header.size(), entries, 1, 1, 0, hash.data(), hash.size()) == 1);
  return Digest::from_bytes(hash);
}

gpu::ChainLaunchConfig make_plan(std::string_view name, u64 free_bytes,
                                 LaunchOptions options = {}) {
  const chain::ChainParams& chain_params = get_chain_params(get_algorithm_by_name(name));
  const gpu::GpuInfo h200 = get_gpu_model("H200");
  options.tuning = resolve_tuning(gpu::list_chain_parameters(h200, chain_params), {});
  return gpu::make_chain_launch_config(chain_params, h200.multiprocessor_count, free_bytes,
                                       options);
}

}  // namespace

TEST_CASE("scrypt of every size agrees with OpenSSL") {
  const Input input = get_known_answer_rows(get_algorithm_by_name("scrypt")).front().input;
  for (u32 size = 0; size <= 14; ++size) {
    CAPTURE(size);
    CHECK(get_algorithm_by_name("Scrypt:" + std::to_string(size)).hash(input) ==
          openssl_scrypt(input.bytes, 2U << size));
  }
  CHECK(find_algorithm("scrypt:9") == find_algorithm("scrypt"));
  CHECK(find_algorithm(GENERATE("scrypt:15", "scrypt:", "scrypt:x")) == nullptr);
}

TEST_CASE("the lookup gap does not change the hash") {
  const Row row = get_known_answer_rows(get_algorithm_by_name("scrypt")).front();
  Bytes storage;
  const chain::CpuOps ops{{},
                          chain::CpuScratchpad{storage, get_chain_params(*row.algorithm).scratchpad,
                                               GENERATE(2U, 3U, 7U)}};
  CHECK(Digest{Scrypt::hash(chain::load_header_words(row.input), ops)} == row.digest);
}

TEST_CASE("scrypt's chunk size is limited by free memory and grows with the lookup gap") {
  constexpr u64 free_bytes = u64{2} << 30;
  const gpu::ChainLaunchConfig constrained = make_plan("scrypt", free_bytes);
  CHECK(constrained.scratchpad_bytes == u64{constrained.chunk_hashes} * 128 * 1024);
  CHECK_THAT(
      static_cast<double>(constrained.scratchpad_bytes * constrained.batch_count) / free_bytes,
      WithinRel(0.9, 0.05));
  CHECK(make_plan("scrypt", free_bytes, {.lookup_gap = 2}).chunk_hashes >=
        2 * constrained.chunk_hashes);
  CHECK_THROWS_WITH(make_plan("scrypt:14", free_bytes / 4),
                    ContainsSubstring("the scratchpads need 960 MiB, but 512 MiB is free"));
}

TEST_CASE("the default lookup gap is larger when memory bandwidth is low relative to compute") {
  CHECK(make_plan("scrypt", u64{80} << 30).lookup_gap == 1);
  CHECK(gpu::get_default_lookup_gap({.name = "",
                                     .pci_address = "",
                                     .multiprocessor_count = 128,
                                     .clock_mhz = 2520,
                                     .memory_clock_mhz = 10501,
                                     .memory_bus_bits = 384}) == 4);
}

}  // namespace sluice::test
