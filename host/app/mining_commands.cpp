#include <algorithm>
#include <cmath>

#include "host/app/commands.hpp"
#include "host/app/mining_session.hpp"
#include "host/cli/accounts.hpp"
#include "host/demo/pool.hpp"
#include "host/failover/failover.hpp"
#include "host/mining/report.hpp"
#include "host/mining/self_test.hpp"
#include "host/util/strings.hpp"

namespace sluice {
namespace {

std::vector<PoolSettings> collect_pool_settings(const Options& options) {
  if (!options.has_pool())
    throw InvalidInputError("no pool is given: add -o URL, or try --demo or --help");
  std::vector<PoolSettings> pools;
  pools.reserve(options.pools.size());
  for (const PoolEntry& entry : options.pools) pools.push_back(options.make_pool_settings(entry));
  return pools;
}

/// Implements the API's `seturl`: adds `url` like one more -o, and makes it the preferred pool.
bool prefer_url(const Options& options, Failover& pools, const Log& log, std::string_view url) {
  const PoolSettings current = pools.get_current_settings();
  PoolEntry entry;
  if (options.algorithms.empty()) entry.algorithm = current.algorithm;
  try {
    entry.account = cli::resolve_added_account(url, current.account);
    return pools.prefer_pool(options.make_pool_settings(entry));
  } catch (const InvalidInputError& error) {
    log(LogLevel::warning, "API: seturl: {}", error.what());
    return false;
  }
}

/// In shares per second. The miner and the demo pool each verify every share on the CPU, which must
/// keep up.
double measure_max_share_rate(const Algorithm& algorithm) {
  constexpr double max_share_rate = 10;
  constexpr double max_core_utilization = 0.1;
  const Input input = get_known_input(algorithm);
  const Bytes proof = make_known_proof(algorithm);
  const Time start = now();
  algorithm.verify(input, proof).value();
  return std::min(max_share_rate, max_core_utilization / (now() - start).count());
}

void log_demo_summary(const Log& log, const Snapshot& snapshot,
                      const demo::DemoPoolStats& pool_stats, Seconds elapsed) {
  const double hash_count = snapshot.total(&DeviceStats::hashes);
  const double standard_error_percent =
      100 * std::sqrt(pool_stats.credit_variance) / std::max(hash_count, 1.0);
  log(LogLevel::result, "Demo: {} shares accepted, {} invalid, {} duplicate, {} stale",
      pool_stats.accepted, pool_stats.invalid, pool_stats.duplicate, snapshot.shares.stale);
  log(LogLevel::result, "Demo: raw rate {}, credited rate {} (standard error {:.0f}%)",
      format_rate(hash_count / elapsed.count(), snapshot.get_rate_unit()),
      format_rate(pool_stats.credited_hashes / elapsed.count(), snapshot.get_rate_unit()),
      standard_error_percent);
}

/// Returns after the shares are sent, the blocks are saved and the devices are released.
ExitCode run_pool_session(const Options& options, std::vector<PoolSettings> settings,
                          Restarter& restarter, const Log& log) {
  PoolSettings& first_pool = *std::ranges::find(settings, false, &PoolSettings::disabled);
  DeviceManager device_manager{options, log, &restarter, first_pool.algorithm};
  MiningSession session{device_manager, device_manager.devices(), *first_pool.algorithm, log};

  // Without a backup pool, the pool's limits apply to the whole run, across restarts.
  const Restarter::Progress progress = restarter.begin_mining();
  std::optional<Seconds> time_limit;
  if (!options.has_backup()) {
    time_limit = std::exchange(first_pool.time_limit, {});
    if (time_limit) *time_limit -= progress.duration;
    if (std::optional<u64>& limit = first_pool.shares_limit; limit)
      *limit -= std::min(*limit, progress.share_count);
  }

  Failover pools{settings, session.statistics(), log};
  const api::ApiContext api_context{
      session.statistics(),
      [&](std::optional<std::size_t> pool_index) { return pools.prefer_pool(pool_index); },
      [&](std::string_view url) { return prefer_url(options, pools, log, url); }};
  const ExitCode code =
      session.mine(pools, api_context,
                   {time_limit, std::bind_front(log_rates, log), {}, options.table_interval});
  restarter.add_shares(session.statistics().snapshot().shares.count_decided());
  return code;
}

}  // namespace

ExitCode mine_on_pool(Options options, Restarter& restarter) {
  std::vector<PoolSettings> settings = collect_pool_settings(options);
  if (std::ranges::all_of(settings, &PoolSettings::disabled))
    throw InvalidInputError("--pool-disabled: every pool is disabled");

  const Log log{options.log, stdout};
  restarter.prepare_process(options.process, log);
  ExitCode code = ExitCode::success;
  try {
    code = run_pool_session(options, std::move(settings), restarter, log);
  } catch (const std::exception& error) {
    // The devices worked before the restart, so the cause may be temporary.
    if (!restarter.is_recovering()) throw;
    log.write(LogLevel::error, error.what());
    code = get_exit_code(error);
    restarter.record_end(code, EndCause::device_failure);
  }
  return restarter.restart_if_due(code);
}

ExitCode mine_on_demo_pool(const Options& options) {
  const Algorithm& algorithm = options.get_offline_algorithm();
  const u64 height = options.height ? options.resolve_height(algorithm) : algorithm.demo_height;
  if (!std::in_range<i32>(height))
    throw InvalidInputError("--height: --demo requires a height below 2^31");
  const Log log{options.log, stdout};
  DeviceManager device_manager{options, log, nullptr, &algorithm};
  MiningSession session{device_manager, device_manager.devices(), algorithm, log, height};
  // After an interrupted start, `measure_max_share_rate` would wait for the verifier's data.
  if (const auto code = device_manager.shutdown_controller().wait_until(now())) return *code;
  demo::Pool pool{{.algorithm = &algorithm,
                   .hashes_per_share = session.get_hashes_per_round(algorithm),
                   .shares_per_second = measure_max_share_rate(algorithm),
                   .first_height = static_cast<u32>(height)}};
  PoolSettings settings = options.make_pool_settings(
      {.account = {pool.endpoint(), "demo", "x"}, .algorithm = &algorithm});
  settings.transport.proxy = "";
  settings.has_explicit_difficulty_factor = true;  // A probe would count as an invalid share.
  std::optional<Seconds> time_limit = std::exchange(settings.time_limit, {});
  constexpr Seconds default_duration{20};
  if (!time_limit && !settings.shares_limit) time_limit = default_duration;
  Failover pools{{settings}, session.statistics(), log};

  const Time start = now();
  const ExitCode code =
      session.mine(pools, {session.statistics()},
                   {time_limit, std::bind_front(log_rates, log), {}, options.table_interval});
  const demo::DemoPoolStats pool_stats = pool.pool_stats();
  log_demo_summary(log, session.statistics().snapshot(), pool_stats, now() - start);
  return pool_stats.invalid + pool_stats.duplicate != 0 ? ExitCode::error : code;
}

}  // namespace sluice
