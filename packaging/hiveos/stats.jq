# From sluice's status.json to HiveOS's two figures: the total in kH/s, and the stats object.

def from_hex:
  reduce (ascii_downcase | explode[]) as $code
    (0; . * 16 + $code - (if $code >= 97 then 87 else 48 end));

def bus_number: if . == null then null else split(":")[1] | from_hex end;

# HiveOS has a column for each card, and a card may have several workers.
(.devices | group_by(.pci_address)) as $cards
| .hashes_per_second / 1000,
  {
    hs: [$cards[] | map(.hashes_per_second) | add / 1000],
    hs_units: "khs",
    temp: [$cards[] | .[0].celsius // 0],
    fan: [$cards[] | .[0].fan_percent // 0],
    bus_numbers: [$cards[] | .[0].pci_address | bus_number],
    uptime: (.uptime_seconds | floor),
    ver: .version,
    algo: .algorithm,
    ar: [.shares.accepted, .shares.rejected]
  }
