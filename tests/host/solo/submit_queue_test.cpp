// Tests the getwork share queue, and the priority of blocks over shares.
#include "host/solo/submit_queue.hpp"

#include <latch>

#include "host/failover/failover.hpp"
#include "host/mining/share_verifier.hpp"
#include "tests/harness/wait_until.hpp"
#include "tests/host/solo_fixtures.hpp"
#include "tests/support/captured_log.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/known_answers.hpp"

namespace sluice::test {

TEST_CASE_METHOD(PollerFixture, "getwork shares go one at a time and are retried until a new tip") {
  solo::SubmitQueue submit_queue;
  for (const u32 rank : {1, 2}) submit_queue.add(make_ranked_block(rank));
  CHECK(submit_queue.begin_sending(start).value().digest == make_ranked_block(1).digest);
  CHECK_FALSE(submit_queue.begin_sending(start));
  CHECK(submit_queue.fail_sending(start));
  CHECK(submit_queue.begin_sending(start).value().digest == make_ranked_block(2).digest);
  submit_queue.end_sending({ShareStatus::accepted}, start);
  CHECK_FALSE(submit_queue.begin_sending(start));
  CHECK(submit_queue.begin_sending(submit_queue.get_deadline()).value().digest ==
        make_ranked_block(1).digest);
  CHECK_FALSE(submit_queue.fail_sending(start));
  fetch_job(make_regtest_template(2));
  CHECK_FALSE(submit_queue.begin_sending(start));
  CHECK(submit_queue.take_share_results().at(1).status == ShareStatus::stale);
}

TEST_CASE_METHOD(PollerFixture, "a block leaves a share queue first and enters a full one") {
  Share share = make_ranked_block(0);
  share.digest = Target::easiest().limit;
  ShareQueue queue{2};
  for (const Share& item : {share, share, make_ranked_block(1), make_ranked_block(2)})
    queue.push(item, {});
  CHECK(queue.get_free_capacity() == 0);
  for (const Share& expected : {make_ranked_block(1), make_ranked_block(2), share, share}) {
    CHECK(queue.try_pop().value().digest == expected.digest);
  }
  CHECK_FALSE(queue.try_pop());
}

TEST_CASE_METHOD(PollerFixture, "a block bypasses a verifier that is blocked on a full source",
                 "[threads]") {
  struct : Source {
    void run(JobSink&, const std::stop_token&) override {}
    void deliver(Share share, const std::stop_token&) override {
      if (share.is_solo_block()) {
        has_block = true;
        return;
      }
      is_blocked = true;
      unblocked.wait();
    }
    std::atomic<bool> is_blocked{false};
    std::atomic<bool> has_block{false};
    std::latch unblocked{1};
  } source;
  const auto make_share = [&](const std::optional<Target>& block_target) {
    Job easy_job = *job;
    easy_job.target = Target::easiest();
    easy_job.block_target = block_target;
    return Share{std::make_shared<Job>(easy_job), 0, job->input, job->algorithm->hash(job->input)};
  };
  const std::vector<Device> devices(1);
  Statistics statistics{devices, Seconds{1}};
  statistics.set_pool(0, {});
  const CapturedLog log;
  ShareVerifier verifier{devices, statistics, log.log()};
  const std::jthread thread{[&](const std::stop_token& stop) { verifier.run(source, stop); }};
  verifier.add(make_share({}), {});
  CHECK(wait_until([&] { return source.is_blocked.load(); }));
  while (verifier.get_free_capacity() != 0) verifier.add(make_share({}), {});
  verifier.add(make_share(Target::easiest()), {});
  CHECK(wait_until([&] { return source.has_block.load(); }));
  source.unblocked.count_down();
}

TEST_CASE("a block overtakes 200 getwork shares that get no response", "[threads]") {
  const std::string hard_header = std::string(144, '0') + "1d00ffff" + std::string(104, '0');
  FakeNode node;
  node.set_handler("getwork", [&](const FakeNode::Request& request) -> std::optional<HttpResponse> {
    const std::optional<std::string> solution = request.call.params.at(0).text();
    if (solution)
      return solution->contains("77") ? std::optional{make_result_response(true)} : std::nullopt;
    return make_result_response(
        Json::object({{"data", hard_header}, {"target", std::string(64, 'f')}}));
  });
  struct : JobSink {
    void publish(JobPointer job, CleanJobs) override { jobs.push(std::move(job), {}); }
    void withdraw() override {}
    Channel<JobPointer> jobs{1000};
  } sink;
  PoolSettings settings = make_node_settings("");
  settings.account.server = {"127.0.0.1", node.port()};
  settings.transport.proxy = "";
  const std::vector<Device> devices(1);
  Statistics statistics{devices, Seconds{1}};
  const CapturedLog log;
  const TemporaryDirectory directory;
  Failover failover{{settings}, statistics, log.log(), {{directory / ""}}};
  const std::jthread thread{[&](const std::stop_token& stop) { failover.run(sink, stop); }};

  const JobPointer job = sink.jobs.pop_until(now() + Seconds{120}).value();
  Share share{job, 0, job->input, Target::easiest().limit};
  const std::stop_source non_blocking;
  non_blocking.request_stop();
  for (int count = 0; count < 200; ++count) failover.deliver(share, non_blocking.get_token());
  share.input.bytes[block_header::nonce] = 0x77;
  share.digest = {{1}};
  failover.deliver(share, {});
  CHECK(wait_until([&] { return log.has("accepted: 1/1"); }));
}

TEST_CASE_METHOD(PollerFixture, "the verifier hashes few of many blocks and delivers the best") {
  struct : Source {
    void run(JobSink&, const std::stop_token&) override {}
    void deliver(Share share, const std::stop_token&) override { digests.push_back(share.digest); }
    std::vector<Digest> digests;
  } source;
  const std::vector<Device> devices(1);
  Statistics statistics{devices, Seconds{1}};
  const CapturedLog log;
  ShareVerifier verifier{devices, statistics, log.log()};
  const std::stop_source stopped;
  stopped.request_stop();

  verifier.add(make_ranked_block(0),
               stopped.get_token());  // Invalid, so it must not suppress later blocks.
  Digest best = Target::easiest().limit;
  for (u32 nonce = 0; nonce < 5000; ++nonce) {
    Share share = make_ranked_block(0);
    store_le(&share.input.bytes[block_header::nonce], nonce);
    share.digest = job->algorithm->hash(share.input);
    best = std::min(best, share.digest);
    if (share.solves_block()) verifier.add(share, stopped.get_token());
  }
  verifier.run(source, stopped.get_token());
  CHECK(source.digests.back() == best);
  CHECK(source.digests.size() < 40);
  CHECK_FALSE(log.has("the search is slowed"));
}

}  // namespace sluice::test
