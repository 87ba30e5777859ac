// Usage: node bcoin.js PORT ADDRESS
// bcoin on regtest, in memory and with no peers. The address gets the rewards of getwork.
const [port, address] = process.argv.slice(2);

// Nothing native has been compiled, and a chain in memory needs no database.
process.env.NODE_BACKEND = "js";
require.cache[require.resolve("leveldown")] = {loaded: true, exports: {}};

const FullNode = require("bcoin/lib/node/fullnode");
const node = new FullNode({
  network: "regtest", memory: true, workers: false, listen: false, logFile: false,
  httpHost: "127.0.0.1", httpPort: Number(port), apiKey: "hunter2", coinbaseAddress: [address],
});
node.on("error", error => console.error(error.message));
node.open();
