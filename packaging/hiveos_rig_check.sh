#!/usr/bin/env bash
# Usage: hiveos_rig_check.sh ARCHIVE
# Does what HiveOS does with the archive. It changes the system, so scripts/release-check runs it
# inside a Debian 11 of its own, with HiveOS's glibc and no GPU, whose processes all end with it.
set -euo pipefail

home=/hive/miners/custom/sluice
rm -rf "$home"
mkdir -p "${home%/*}"
tar --extract --file "$1" -C "${home%/*}"
cd "$home"

getconf GNU_LIBC_VERSION
./sluice --version

echo "A flight sheet starts the miner, and the agent gets its statistics."
# shellcheck source=packaging/hiveos/h-manifest.conf
source ./h-manifest.conf
# shellcheck source=packaging/hiveos/h-config.sh
CUSTOM_ALGO=sha256d CUSTOM_USER_CONFIG='--demo --cpu=1' source ./h-config.sh
./h-run.sh &
miner=$!
sleep 8
# shellcheck source=packaging/hiveos/h-stats.sh
source ./h-stats.sh
jq --exit-status --argjson khs "$khs" 'select($khs > 0 and .ar[0] > 0)' <<<"$stats"
kill "$miner"

echo "TLS trusts what the system's store has, and nothing else."
certificate=/usr/local/share/ca-certificates/pool.crt
openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=pool -addext subjectAltName=IP:127.0.0.1 \
  -keyout /check/pool.key -out /check/pool.crt
openssl s_server -quiet -rev -accept 127.0.0.1:14433 -key /check/pool.key -cert /check/pool.crt &
connect_to_pool() { ./sluice --cpu=1 -a sha256d -o stratum+ssl://127.0.0.1:14433 -u w -b 0 -P -r 0 -T 2 || :; }

rm -f "$certificate"
update-ca-certificates --fresh
connect_to_pool | grep -- --pool-pin
cp /check/pool.crt "$certificate"
update-ca-certificates
connect_to_pool | grep '> .*mining.subscribe'
