// Usage: node foundation_pool.js ALGORITHM PORT DIFFICULTY [RPC_PORT RPC_USER RPC_PASSWORD]
// foundation-stratum on loopback. Its vardiff doubles DIFFICULTY after about two seconds. It prints
// one JSON record for each share. Without RPC_PORT, a stub node gives it a template that no share
// solves.
const http = require("node:http");
const net = require("node:net");
const { once } = require("node:events");
const foundation = require("foundation-stratum");

const [algorithm, port, difficulty, rpcPort, username = "u", password = "p"] =
  process.argv.slice(2);
const address = "mfcHP2WMCVLsVZA8yrovmhMgxNFW9r98xw";

// The library would listen on all interfaces.
const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (listenPort, callback) {
  return listen.call(this, listenPort, "127.0.0.1", callback);
};

function makeStubResponse({ id, method }) {
  const results = {
    validateaddress: { isvalid: true, address },
    getblockchaininfo: { chain: "main", difficulty: 1 },
    getblocktemplate: {
      version: 0x20000000, height: 100, previousblockhash: "11".repeat(32), bits: "1b00ffff",
      curtime: Math.floor(Date.now() / 1000), coinbasevalue: 50e8, coinbaseaux: {},
      transactions: [{ txid: "22".repeat(32), data: "00" }],
    },
  };
  if (method === "submitblock") return { id, result: null, error: { code: -1 } };
  return { id, result: results[method] || {}, error: null };
}

async function startStubNode() {
  const server = http.createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    const reply = Array.isArray(body) ? body.map(makeStubResponse) : makeStubResponse(body);
    response.end(JSON.stringify(reply));
  });
  await once(server.listen(0), "listening");
  return server.address().port;
}

function startPool(nodePort) {
  const initial = Number(difficulty);
  const vardiff = {
    initial, minimum: initial, maximum: 2 * initial, targetTime: 60, retargetTime: 2, variance: 0.3,
  };
  const config = {
    name: "test",
    coins: ["test"],
    banning: { time: 600, invalidPercent: 0.5, checkThreshold: 500, purgeInterval: 300 },
    ports: [{ port: Number(port), enabled: true, difficulty: vardiff }],
    settings: { blockRefreshInterval: 500, connectionTimeout: 600, jobRebroadcastTimeout: 2 },
    primary: {
      address,
      recipients: [],
      daemons: [{ host: "127.0.0.1", port: nodePort, username, password }],
      coin: {
        name: "test", version: 1, segwit: true, mweb: true, asicboost: true, rewards: {},
        mainnet: {}, algorithms: { mining: algorithm, block: "sha256d", coinbase: "sha256d" },
      },
    },
  };
  const authorize = (...parameters) => parameters.at(-1)({ error: null, authorized: true });
  const pool = foundation.create(config, {}, authorize, () => {});
  pool.on("share", share => console.log(JSON.stringify({
    difficulty: share.difficulty, share_difficulty: Number(share.shareDiff), error: share.error,
  })));
  pool.setupPool();
}

if (rpcPort) startPool(Number(rpcPort));
else startStubNode().then(startPool);
