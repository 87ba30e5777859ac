# shellcheck shell=bash disable=SC2034
# Sourced by HiveOS's agent on each poll. Sets `khs`, the total rate, and `stats`.

# Prints each IP:PORT on which process $1 listens. Another miner may hold the default port.
sluice_list_listening_addresses() {
  local sockets address state inode
  sockets=$(readlink "/proc/$1/fd/"*)
  while read -r _ address _ state _ _ _ _ _ inode _; do
    [[ $state == 0A && $sockets == *"socket:[$inode]"* ]] || continue
    address=${address/#00000000/0100007F}
    # The kernel prints the IP address in little-endian hex.
    printf '%d.%d.%d.%d:%d\n' "0x${address:6:2}" "0x${address:4:2}" "0x${address:2:2}" \
      "0x${address:0:2}" "0x${address:9}"
  done < <(cat "/proc/$1/net/tcp")
}

# In a subshell, which keeps its variables out of the agent's.
sluice_read_stats() (
  directory=$(dirname "${BASH_SOURCE[0]}")
  [[ -r $directory/sluice.pid ]] && read -r process_id <"$directory/sluice.pid" || exit
  # The ID of a miner that has exited may belong to another program now.
  [[ /proc/$process_id/exe -ef $directory/sluice ]] || exit
  # With --demo, the built-in pool listens too.
  for address in $(sluice_list_listening_addresses "$process_id"); do
    status=$(curl --silent --fail --max-time 3 --noproxy '*' "http://$address/status.json") ||
      continue
    jq --compact-output --from-file "$directory/stats.jq" <<<"$status"
    exit
  done
)

if ! { read -r khs && read -r stats; } < <(sluice_read_stats); then
  khs=0
  stats=null
fi
