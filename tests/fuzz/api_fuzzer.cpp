// The input is an API request. A read-only client must never trigger a control command.
#include "algos/registry.hpp"
#include "host/api/access.hpp"
#include "host/api/response.hpp"
#include "host/cli/accounts.hpp"
#include "host/util/errors.hpp"
#include "host/util/strings.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace sluice::test {

void fuzz_one_input(std::string_view input) {
  const std::vector<Device> devices{{"GPU #0", "GPU", {}}};
  Statistics statistics{devices, RateMeter::default_window};
  // The input is also used as a pool's text, which must not inject a record or a field.
  statistics.set_pool(0, {std::string{input.substr(0, 64)}, "url", "user", get_registry().front()});

  bool has_run_control_command = false;
  const auto set_url = [&](std::string_view url) {
    has_run_control_command = true;
    try {
      const PoolAccount node{
          .server = {"node", 1}, .user = "rpc", .password = "\xff", .is_node = true};
      const PoolAccount added = cli::resolve_added_account(url, node);
      require(added.password != node.password || added.origin() == node.origin());
      return true;
    } catch (const InvalidInputError&) {
      return false;
    }
  };
  const api::ApiContext api_context{statistics,
                                    [&](auto) { return has_run_control_command = true; }, set_url,
                                    [&] { has_run_control_command = true; }};

  const api::Timeline timeline;
  const Log log{{}, [](LogLevel, std::string_view) {}};
  log.write(LogLevel::warning, input);

  const api::Request request = api::read_request(input);
  for (const bool may_control : {false, true}) {
    api::Settings settings;
    settings.remote_control = may_control;
    const api::Response response = api::handle_request(
        request, settings, api::get_allowed_commands(settings, Ipv4::loopback()), api_context,
        {statistics, timeline, log});
    const auto& [status, text, document_type] = response;
    require(may_control || !has_run_control_command);
    if (text.starts_with("POOL="))
      require(split(text, '|').size() == 1 && split(text, ';').size() == 19);
    require(!api::frame_response(request, response).empty() || status == api::Status::not_found);
  }
}

}  // namespace sluice::test
