// Fixtures that run the sluice executable.
#pragma once

#include <format>

#include "tests/harness/client.hpp"
#include "tests/harness/files.hpp"
#include "tests/harness/process.hpp"
#include "tests/support/rig.hpp"

namespace sluice::test {

/// Runs sluice with no visible GPU. `arguments` and `environment` are space-separated.
struct Program : Process {
  explicit Program(std::string_view arguments, std::string_view environment = "")
      : Process(std::format("CUDA_VISIBLE_DEVICES= {} {} {}", environment,
                            get_sibling_path("sluice"), arguments)) {}
};

inline std::string get_pool_url(const demo::Pool& pool) {
  return "stratum+tcp://" + pool.endpoint().to_string();
}

/// The sluice build with fake GPUs, NVML and resolver, and a pool for it.
class FakeRig {
 public:
  void start(std::string_view arguments) {
    miner_.emplace(std::format(
        "FAKE_RIG={0} XDG_CACHE_HOME={0} LD_LIBRARY_PATH={1} {2} -a sha256d -u w -b {3} {4}",
        directory_ / "", get_sibling_path("fakes"), get_sibling_path("fakes/sluice"), api_port_,
        arguments));
  }

  /// Starts mining on `pool()`, and waits for the first accepted share.
  bool mine(std::string_view arguments) {
    start(std::format("-o {} {}", get_pool_url(pool_), arguments));
    return miner_->wait_for_stdout("accepted: 1/1");
  }

  Process& miner() { return *miner_; }
  demo::Pool& pool() { return pool_; }
  u16 api_port() const { return api_port_; }

  std::string get_rig_path(std::string_view file) const { return directory_ / file; }
  void set(std::string_view file, std::string_view text) const { directory_.write(file, text); }
  std::string get(std::string_view file) const { return read_file(directory_ / file); }

  std::string query_api(std::string_view request) const {
    return test::query_api(api_port_, request);
  }

  /// The field `key` of the record `worker_index` in the API's `threads` response.
  double read_api_field(std::size_t worker_index, const std::string& key) const {
    return std::stod(parse_api_records(query_api("threads")).at(worker_index).at(key));
  }

 private:
  static demo::Settings make_pool_settings() {
    demo::Settings settings = fixed_difficulty_pool();
    settings.hashes_per_share = 8192;
    return settings;
  }

  TemporaryDirectory directory_;
  demo::Pool pool_{make_pool_settings()};
  u16 api_port_ = find_free_port();
  std::optional<Process> miner_;
};

}  // namespace sluice::test
