#pragma once

#include "host/api/server.hpp"
#include "tests/host/program.hpp"

namespace sluice::test {

/// An API server for an in-process miner.
struct ApiServerFixture {
  explicit ApiServerFixture(const std::function<void(api::Settings&)>& modify_settings =
                                [](api::Settings&) {}) {
    api::Settings settings;
    settings.port = port;
    modify_settings(settings);
    api::ApiContext api_context{rig.statistics()};
    api_context.quit = [this] { ++quit_count; };
    server.emplace(settings, api_context, rig.log().log());
  }

  demo::Pool pool{fixed_difficulty_pool()};
  Rig rig{make_client_settings(pool.endpoint())};
  u16 port = find_free_port();
  std::atomic<int> quit_count = 0;
  std::optional<api::Server> server;
};

/// A miner with HTML markup in its pool name, its user and its first share's rejection reason. The
/// reason also contains the password.
struct MarkupInjectionRig : FakeRig {
  static constexpr std::string_view markup = R"(<img/src=x>"'\&amp;)";

  static demo::Settings make_rejecting_pool_settings() {
    demo::Settings settings = fixed_difficulty_pool();
    settings.hashes_per_share = 8192;
    settings.intercept = [is_first = true](const rpc::Call& request,
                                           demo::Session& session) mutable {
      if (request.method != "mining.submit" || !std::exchange(is_first, false)) return false;
      session.send(rpc::reply(request.id, false, rpc::error(23, std::format("hunter2{}", markup))));
      return true;
    };
    return settings;
  }

  bool mine_until_reject_and_accept(std::string_view arguments) {
    start(std::format("-o {0} -p hunter2 -u user{1} --pool-name pool{1} {2}",
                      get_pool_url(rejecting_pool), markup, arguments));
    return miner().wait_for_stdout("reject reason") && miner().wait_for_stdout("(yes!)");
  }

  demo::Pool rejecting_pool{make_rejecting_pool_settings()};
};

}  // namespace sluice::test
