#include "host/api/metrics.hpp"

#include <format>

#include "host/util/strings.hpp"
#include "host/util/version.hpp"

namespace sluice::api {
namespace {

/// Approximated by the time of static initialization.
const std::time_t process_start_time = std::time(nullptr);

std::string format_label(std::string_view name, std::string_view value) {
  std::string escaped = replace_all(sanitize_utf8(value), "\\", "\\\\");
  escaped = replace_all(replace_all(std::move(escaped), "\"", "\\\""), "\n", "\\n");
  return std::format("{}=\"{}\"", name, escaped);
}

/// The time series of one metric. By Prometheus convention, a name that ends in _total is a
/// counter.
class Metric {
 public:
  Metric(std::string_view name, std::string_view help) : name_(name), help_(help) {}

  /// Sums the values that have the same `labels`, such as those of two workers on one GPU.
  Metric& add(const std::string& labels, double value) {
    series_[labels] += value;
    return *this;
  }

  /// Keeps the first value for `labels`. `nullopt` creates no series.
  Metric& set(const std::string& labels, std::optional<double> value) {
    if (value) series_.emplace(labels, *value);
    return *this;
  }

  std::string to_string() const {
    if (series_.empty()) return "";
    std::string lines = std::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name_, help_,
                                    name_.ends_with("_total") ? "counter" : "gauge");
    for (const auto& [labels, value] : series_) {
      lines += std::format("{}{} {}\n", name_, labels.empty() ? "" : '{' + labels + '}', value);
    }
    return lines;
  }

 private:
  std::string_view name_;
  std::string_view help_;
  std::map<std::string, double> series_;
};

std::string format_gpu_label(const Snapshot& snapshot, std::size_t worker_index) {
  const std::optional<gpu::GpuInfo>& gpu_info = snapshot.devices[worker_index].device->gpu_info;
  return format_label(
      "gpu", gpu_info ? std::to_string(gpu_info->index) : std::format("cpu{}", worker_index));
}

std::string format_pool_label(std::size_t pool_index) {
  return format_label("pool", std::to_string(pool_index));
}

std::string format_work_metrics(const Snapshot& snapshot) {
  Metric hashes{"sluice_hashes_total", "Hashes computed."};
  Metric rate{"sluice_hashes_per_second", "The recent hash rate."};
  Metric shares{"sluice_shares_total", "Shares, by result."};
  Metric errors{"sluice_gpu_errors_total", "Invalid results plus device failures."};
  for (std::size_t worker_index = 0; worker_index < snapshot.devices.size(); ++worker_index) {
    const DeviceStats& device = snapshot.devices[worker_index];
    const std::string gpu = format_gpu_label(snapshot, worker_index);
    const auto add_label = [&](std::string_view name, std::string_view value) {
      return gpu + ',' + format_label(name, value);
    };
    for (const auto& [algorithm, count] : device.hashes_by_algorithm) {
      hashes.add(add_label("algo", algorithm->name), count);
    }
    // A GPU that never started reports a rate of 0, so that an alert can detect it.
    const Algorithm* algorithm = device.algorithm_stats.algorithm;
    if (algorithm == nullptr) algorithm = snapshot.pools.at(snapshot.current_pool).algorithm;
    rate.add(add_label("algo", algorithm->name), device.recent_rate);
    shares.add(add_label("result", "accepted"), device.shares.accepted);
    shares.add(add_label("result", "rejected"), device.shares.rejected);
    shares.add(add_label("result", "stale"), device.shares.stale);
    errors.add(gpu, device.bad_results + device.failures);
  }
  return hashes.to_string() + rate.to_string() + shares.to_string() + errors.to_string();
}

std::string format_sensor_metrics(const Snapshot& snapshot) {
  Metric energy{"sluice_gpu_energy_joules_total", "The energy that the GPU has used in this run."};
  Metric temperature{"sluice_gpu_temperature_celsius", "The temperature of the GPU core."};
  Metric power{"sluice_gpu_power_watts", "The power that the GPU draws."};
  Metric fan{"sluice_gpu_fan_ratio", "The fan speed, from 0 to 1."};
  for (std::size_t worker_index = 0; worker_index < snapshot.devices.size(); ++worker_index) {
    const std::string gpu = format_gpu_label(snapshot, worker_index);
    const SensorReadings& readings = snapshot.devices[worker_index].readings;
    energy.set(gpu, snapshot.devices[worker_index].joules);
    temperature.set(gpu, readings.celsius);
    power.set(gpu, readings.watts());
    if (readings.fan_percent) fan.set(gpu, *readings.fan_percent / 100.0);
  }
  return energy.to_string() + temperature.to_string() + power.to_string() + fan.to_string();
}

std::string format_pool_metrics(const Snapshot& snapshot) {
  Metric connected{"sluice_pool_connected", "Whether the pool is connected and has sent a job."};
  Metric difficulty{"sluice_pool_difficulty", "The share difficulty, in the pool's own units."};
  Metric reconnects{"sluice_pool_reconnects_total", "Connections to the pool that have ended."};
  for (std::size_t pool_index = 0; pool_index < snapshot.pools.size(); ++pool_index) {
    const PoolStats& pool = snapshot.pools[pool_index];
    if (pool.is_benchmark()) continue;
    connected.set(format_pool_label(pool_index), pool.job ? 1 : 0);
    if (pool.job) difficulty.set(format_pool_label(pool_index), pool.difficulty);
    reconnects.set(format_pool_label(pool_index),
                   pool.previous_disconnect_count + pool.disconnects);
  }
  return connected.to_string() + difficulty.to_string() + reconnects.to_string();
}

std::string format_process_metrics(const Snapshot& snapshot) {
  Metric build{"sluice_build_info", "Always 1; the label has the version."};
  Metric last_share{"sluice_last_share_timestamp_seconds", "When a share was last accepted."};
  Metric start{"process_start_time_seconds", "When the process started."};
  return build.set(format_label("version", program_version), 1).to_string() +
         last_share.set("", snapshot.last_accepted).to_string() +
         start.set("", process_start_time).to_string();
}

}  // namespace

std::string format_public_metrics(const Snapshot& snapshot) {
  return format_process_metrics(snapshot) + format_work_metrics(snapshot) +
         format_sensor_metrics(snapshot) + format_pool_metrics(snapshot);
}

std::string format_confidential_metrics(const Snapshot& snapshot) {
  Metric names{"sluice_pool_info", "Always 1; the label has the pool's name."};
  for (std::size_t pool_index = 0; pool_index < snapshot.pools.size(); ++pool_index) {
    const PoolStats& pool = snapshot.pools[pool_index];
    if (!pool.is_benchmark())
      names.set(format_pool_label(pool_index) + ',' + format_label("name", pool.name), 1);
  }
  return names.to_string();
}

}  // namespace sluice::api
