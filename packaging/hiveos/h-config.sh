# shellcheck shell=bash
# Sourced by HiveOS before each start. Turns the flight sheet into sluice's arguments, and stores
# them with a zero byte after each, so that no shell ever reads them as code.

sluice_arguments() {
  local urls url arguments=()
  if [[ -n ${CUSTOM_ALGO-} ]]; then arguments+=("--algo=$CUSTOM_ALGO"); fi
  arguments+=("--user=${CUSTOM_TEMPLATE-}" "--pass=${CUSTOM_PASS:-x}")
  printf '%s\0' "${arguments[@]}"

  # Before the pools, so that all of them inherit a user or password. xargs honours quotes and
  # expands nothing.
  xargs --no-run-if-empty printf '%s\0' <<<"${CUSTOM_USER_CONFIG-}" || return

  IFS=$' \t\r\n' read -r -d '' -a urls < <(printf '%s\0' "${CUSTOM_URL-}")
  for url in "${urls[@]}"; do
    [[ $url == *://* ]] || url=stratum+tcp://$url
    printf '%s\0' "--url=$url"
  done
}

# A quote left open loses options, such as a limit on heat, so then the miner must not start.
if ! sluice_arguments >"$CUSTOM_CONFIG_FILENAME"; then
  echo "sluice: the flight sheet's extra arguments cannot be read" >&2
  rm -f "$CUSTOM_CONFIG_FILENAME"
  return 1
fi
