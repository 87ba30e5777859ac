// ccminer's options that have no effect. They are accepted for compatibility.
#include "host/cli/option_groups.hpp"

namespace sluice::cli {

OptionGroup make_obsolete_options() {
  return {"Without effect",
          {{"no-stratum", 0, "", "obsolete, since no pool is found through X-Stratum", nullptr},
           {"texture-cache", 0, "LIST", "obsolete, since it served Kepler GPUs", nullptr},
           mark_secret(Secrecy::url,
                       {"scratchpad", 'k', "[=URL]",
                        "it served wildkeccak, and XMRig's keepalive is always on", nullptr}),
           {"vote", 0, "N", "obsolete, since it served Heavycoin and Decred", nullptr},
           {"trust-pool", 0, "", "obsolete, since it served Heavycoin", nullptr},
           {"tlimit", 0, "LIST", "it is for Windows only; see --max-temp", nullptr},
           {"led", 0, "LIST", "it is for Windows only", nullptr}}};
}

}  // namespace sluice::cli
