#include "tests/tools/faulty_pool.hpp"

#include <algorithm>
#include <cmath>

#include "algos/registry.hpp"

namespace sluice::test {
namespace {

/// How far the difficulty varies in either direction.
constexpr double max_difficulty_factor = 8;

}  // namespace

FaultyPool::FaultyPool(const Algorithm& algorithm, double hashes_per_share, u64 seed)
    : algorithm_name_(algorithm.name),
      hashes_per_share_(
          std::max(hashes_per_share, max_difficulty_factor * algorithm.hashes_per_nonce)),
      has_coinbase_(get_coin(algorithm).protocol == "stratum"),
      random_(seed),
      pool_({.algorithm = &algorithm,
             .hashes_per_share = hashes_per_share_,
             .shares_per_second = std::nullopt,
             .block_interval = std::nullopt,
             .first_height = static_cast<u32>(algorithm.known_answer.height)}),
      proxy_(pool_.endpoint().port, seed) {}

void FaultyPool::send_job() {
  for_each_session([](demo::Session& session) { session.server().send_new_job(CleanJobs::no); });
}

bool FaultyPool::send_junk() {
  const std::string line = make_junk_line() + '\n';
  return for_each_session([&](demo::Session& session) { session.socket().write(line); });
}

bool FaultyPool::change_difficulty() {
  const double factor =
      std::pow(max_difficulty_factor, std::uniform_real_distribution{-1.0, 1.0}(random_));
  return for_each_session([&](demo::Session& session) {
    session.server().set_hashes_per_share(factor * hashes_per_share_);
    session.server().send_new_job(CleanJobs::no);
  });
}

bool FaultyPool::change_extranonce() {
  // Other protocols divide a 64-bit nonce, of which the pool's part needs half.
  const std::size_t size = has_coinbase_ ? 2 + (random_() % 7) : sizeof(u32);
  return for_each_session([&](demo::Session& session) {
    session.server().set_extranonce(++last_extranonce_, size);
    session.server().send_new_job(CleanJobs::no);
  });
}

bool FaultyPool::add_block() {
  pool_.add_block();
  return for_each_session([](demo::Session&) {});
}

bool FaultyPool::send_reconnect() {
  return for_each_session([](demo::Session& session) {
    session.send(rpc::call({}, "client.reconnect", Json::array()));
  });
}

bool FaultyPool::for_each_session(const std::function<void(demo::Session&)>& action) {
  bool has_session = false;
  pool_.for_each_session([&](demo::Session& session) {
    has_session = true;
    action(session);
  });
  return has_session;
}

std::string FaultyPool::make_junk_line() {
  constexpr std::array malformed_messages{
      R"({"id":null,"method":"mining.notify","params":["j","00","",5,[],"2","1","0",true]})",
      R"({"id":null,"method":"mining.notify","params":["j")",
      R"({"id":null,"method":"mining.set_difficulty","params":[-1]})",
      R"({"id":null,"method":"mining.set_difficulty","params":["high"]})",
      R"({"id":null,"method":"mining.set_extranonce","params":["abcx",65000]})",
      R"({"id":null,"method":"client.reconnect","params":["elsewhere.invalid",1]})",
      R"({"id":7,"method":"client.show_message","params":["\u001b[2J\n"]})",
      R"({"id":99999999999,"result":true,"error":null})",
      R"({"id":[],"method":"no.such"})",
      "[[[[[[[[",
      "\r"};
  const u64 kind = random_() % 500;
  if (kind >= 200) return malformed_messages.at(kind % malformed_messages.size());

  std::string noise(kind == 0 ? LineBuffer::max_line_size + 1 : kind, 'x');
  if (kind != 0) std::ranges::generate(noise, [&] { return static_cast<char>(random_()); });
  return noise;
}

}  // namespace sluice::test
