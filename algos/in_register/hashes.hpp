// The hash functions of the in-register family. Both back ends compile a search for each.
#pragma once

#include "algos/in_register/composed.hpp"
#include "algos/in_register/heavyhash.hpp"
#include "algos/in_register/lbry.hpp"
#include "algos/in_register/repeated_sha256.hpp"
#include "algos/in_register/sha256csm.hpp"
#include "algos/in_register/sia.hpp"
#include "algos/primitives/blake.hpp"
#include "algos/primitives/bmw.hpp"
#include "algos/primitives/keccak.hpp"
#include "algos/primitives/luffa.hpp"
#include "algos/primitives/sha256_words.hpp"
#include "algos/primitives/skein.hpp"

namespace sluice::in_register {

using Sha3 = Keccak<256, 6>;

using Keccak256 = Composed<Keccak<256>>;
using Blake256Once = Composed<Blake256>;
using Blake256EightRounds = Composed<Blake<u32, 8>>;
using Blake2sOnce = Composed<Blake2s>;
using Blake2bOnce = Composed<Blake2b>;
using Bmw256 = Composed<Bmw<u32>>;
using SkeinSha256 = Composed<Skein<512>, Sha256>;
using Skein2 = Composed<Skein<512>, Skein<512>>;
using Sha512256d = Composed<Sha512<256>, Sha512<256>>;
using Sha3t = Composed<Sha3, Sha3, Sha3>;
using Sha3d = Composed<Sha3, Sha3>;
using Bmw512 = Composed<Bmw<u64>>;
using LuffaOnce = Composed<Luffa>;
using Sha256csm = MidstateHash<Sha256csmMidstate>;
using Lbry = MidstateHash<LbryMidstate>;
using HeavyHash = MidstateHash<HeavyHashMidstate>;
using Sia = MidstateHash<SiaMidstate>;

using Hashes =
    HashList<RepeatedSha256<2>, RepeatedSha256<3>, RepeatedSha256<4>, Keccak256, Blake256Once,
             Blake256EightRounds, Blake2sOnce, Blake2bOnce, Bmw256, SkeinSha256, Skein2, Sha512256d,
             Sha3t, Sha3d, Bmw512, Sha256csm, Lbry, HeavyHash, Sia, LuffaOnce>;

}  // namespace sluice::in_register
