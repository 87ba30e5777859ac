// Unless a comment names another source, a known answer is the hash of a random header, computed by
// ccminer or, for a standard digest, by Python's hashlib.
#include "algos/in_register/registry.hpp"

#include "algos/in_register/algorithm.hpp"
#include "algos/in_register/hashes.hpp"
#include "algos/in_register/merkle_hashes.hpp"

namespace sluice::in_register {
namespace {

template <InRegisterHash Hash>
Coin make_coin(AlgorithmInfo info, const CoinParams& params = {}) {
  info.rolls_versions = SharesWorkAcrossVersions<Hash>;
  return {params, std::make_shared<InRegisterAlgorithm>(info, Hashes::get_index<Hash>())};
}

template <int RepeatCount>
Coin make_sha256_coin(AlgorithmInfo info) {
  info.standard_digest = {"SHA256", RepeatCount};
  return make_coin<RepeatedSha256<RepeatCount>>(info);
}

}  // namespace

// NOLINTNEXTLINE(readability-function-size): a table
Coins make_coins() {
  return {
      make_sha256_coin<2>(
          {.name = "sha256d",
           .aliases = "bitcoin sha256",
           .summary = "SHA-256 twice (Bitcoin)",
           // Bitcoin's block 100,000.
           .known_answer =
               {"0100000050120119172a610421a6c3011dd330d9df07b63616c2cc1f1cd00200000000006657a925"
                "2aacd5c0b2940996ecff952228c3067cc38d4885efb5a4ac4247e9f337221b4d4c86041b0f2b5710",
                "06e533fd1ada86391f3f6c343204b0d278d4aaec1c0b20aa27ba030000000000"}}),
      make_sha256_coin<3>(
          {.name = "sha256t",
           .summary = "SHA-256 three times",
           // Random bytes, hashed by ccminer and by Python's hashlib.
           .known_answer =
               {"b45f02fc85fdb7cfa3072103347eaae2d5d64a492fad58348f1e7bfebc6668528903a5105170559d"
                "d74231f48cde9e79a115b351172bf05bee47d72bbd39a644eedb5222a91c09665f1520c7c90adde9",
                "e7a16f77b86bc45ec8b006cbb70058dec629af430fe6d09e62a18f51c32cee2a"}}),
      make_sha256_coin<4>(
          {.name = "sha256q",
           .summary = "SHA-256 four times (Pyrite)",
           // Pyrite's first block.
           .known_answer =
               {"010000000000000000000000000000000000000000000000000000000000000000000000da8d8d6f"
                "971986c13010049756ac837fbed6ff6bffa9da615a2f567a035061f862b4cb5bffff0f1ee3060500",
                "61faa573b31a0d5267ea10c04e4b1e1a8570b393fd2886a891dfb2408a0f0000"}}),
      make_coin<Keccak256>(
          {.name = "keccak",
           .summary = "Keccak-256 (Maxcoin)",
           .known_answer =
               {"c471d84ee8f68f86e0c57c9a0c4bd30fa67452d7e1b9dbc405fdfece5189ef7ff327888cb0115ff2"
                "c188a5bbd49077ff4b90640a64b8697c3aaf5ed7ef7def168c142844e49ad66521ac6435fbf76140",
                "9667b1d411bed5d24f0ca0ddbd8e84c9015abedcc8a90c8b16ff4088aba7dc8b"}},
          {.difficulty_factor = 128,
           .alternative_difficulty_factors = {256},  // node-stratum-pool
           .merkle = single_sha256_leaf}),
      make_coin<Keccak256>(
          {.name = "keccakc",
           .summary = "keccak with Bitcoin's merkle rule",
           .known_answer =
               {"8954a46bd2ac88cc8515f14f2a94dbf070bef6003118c2c4f29d0a36c33025c466de560e144952eb"
                "0e057b21cda7319a3368cbad937358757f7e0d2e4bfe2f8ca66b0bbe3cc8f55eb4b99d33d6ae210b",
                "11586d09ebd226299e575b393e0a7ea402439504e5a2758cfe65a92307769dcf"}},
          {.difficulty_factor = 256}),
      make_coin<Blake256Once>(
          {.name = "blake",
           .summary = "BLAKE-256",
           .known_answer =
               {"306303a588967f6a945df9cddff401c1923d476c282ae7ef4cc2ea7dc7f1cc7d6a75032aad654a41"
                "f5c5a88c6de320f270872947318b9bbb35eee7b5feea347318f63312e3b4565fe6a6214e90d87bee",
                "615fefd9e18f8e40e49a70abdba2d55f0dcfe8405d227c6ad6addb451ab40901"}},
          {.alternative_difficulty_factors = {256}}),  // node-stratum-pool, foundation-stratum
      make_coin<Blake256EightRounds>(
          {.name = "blakecoin",
           .summary = "BLAKE-256 with eight rounds",
           .known_answer =
               {"1d87b10a420040da42ae9d73971d6edcfcbe33ed36dd61009961acc9c613cc12476582edb2db2ce7"
                "0673ccfd05e31f5e8f8652d0a939de68318efe402571f81a6a05a2a181e43e6170bec4aa65425868",
                "5c61b5d81bfea498014c329bfdf4d03bff9af4294baf48eaef058315fcf4b388"}},
          {.merkle = single_sha256_leaf}),
      make_coin<Blake256EightRounds>(
          {.name = "vanilla",
           .summary = "blakecoin with Bitcoin's merkle rule",
           .known_answer =
               {"01e9b9d8fe3675fbf3d7e99e4b6696eef4b442b9261afe0e27b1514fda245e646c8cbf4b5d9e6e22"
                "a510bf5421a95c393fff970371420782f044ef32b1d43b7a6ed5d703715f2c6b61e721b08fc70a49",
                "8f92c6333836041543d6827961ed2c07eef680984572b28dbc49a4d021b948a1"}}),
      make_coin<Blake2sOnce>(
          {.name = "blake2s",
           .summary = "BLAKE2s",
           .known_answer =
               {"c395ac1416b5bcf31db995f3519f4a243c51af59c5b442e3e00092f1dd544c55317d62234a03b09a"
                "31d337ac1e81bd693e31ea6ff6969f92632dd8f3cd294f46f5f0cb6ebef7ac677d0d5d0dac6c0ab0",
                "c2a18ca4ee308bcd5edb037679df0d5eb2c5ac2c0951c7eb0da207af06d5be91"}}),
      make_coin<Blake2bOnce>(
          {.name = "blake2b",
           .summary = "BLAKE2b with 256 bits",
           .known_answer =
               {"bdf04aa75dbefb0e84f4410ca010d544a4922e2949198f8c62a6612d4f9707e75937aef377aab726"
                "30bc0101b579fcd7b30cc7a238bab2fae92037b7c3e2bd35c3d114bb95489e6088670523f9f60944",
                "bbf54671e2486feaf806dee715d870306aab6553791334263d03b36cd2fd5d91"}}),
      make_coin<Bmw256>(
          {.name = "bmw",
           .summary = "Blue Midnight Wish with 256 bits",
           .known_answer =
               {"ad9d013ca23cb4991f9092e0bd8206bda96abda72dde5e1a2ec2a4e549560d619ff591d58065e779"
                "8a0c88e1ece8e11119873371fe1e969f913662066731f552670b15be25bd9169910f6d61f5dae134",
                "c435f1945c713d98a933caf65231e9320f3ba1d3e3c022266f8a72a03162856c"}}),
      make_coin<SkeinSha256>(
          {.name = "skein",
           .summary = "Skein-512, then SHA-256",
           .known_answer =
               {"5d84d219a3bc3210a32b019e884843e887f9569ba005434d2b75cbfaa2846686a8b3c5c1a5254e15"
                "9577dfe2ebae96b5792477a212675554f2ba5c310511b756898b7bd70532815c0eee841ad9247193",
                "3148fc64595a3a9b3a4d3f60b6457f899b6cb159d2a1eb54b4e3c84d74a1c6f8"}}),
      make_coin<Skein2>(
          {.name = "skein2",
           .summary = "Skein-512 twice",
           .known_answer =
               {"b85c4153a85af02950859707d2f48f9ec21469b1d5e09f5b550abb33f17f7aa88b0d77dba35c3a23"
                "952efe41b0b57dacd1fe135edf393e27cad41082767cc2ef081d9c5b4544d36ac4d9bd30f9f63269",
                "8935e6e7d132958ebce8b877dee666a83f98bc38e09decb92437bcc2db5a26fe"}}),
      make_coin<Sha512256d>(
          {.name = "sha512256d",
           .summary = "SHA-512/256 twice (Radiant)",
           .known_answer =
               {"47d58fa3c55018300372555fd235f11829fb388c22e44cb637f01210c3707a90b405420fb169779e"
                "dfb5b9342405157f54b12eae62d11e887eb0766d1877f8c6eff26b5010af3177d161e79587a766ec",
                "9719d01a89e7365cbb8b552800241a571a74f6f7181ad6383ece47b3231ba13a"},
           .standard_digest = {"SHA512-256", 2}}),
      make_coin<Sha3t>(
          {.name = "sha3t",
           .aliases = "sha3-256t",
           .summary = "SHA3-256 three times",
           .known_answer =
               {"0b08880f0f422dbb36fb94b3cb6d424f813caaa5b348f4930b893bfe338f65aea5a969d270831572"
                "af40db4852eb74b74f3ac362881215e31ed32cab3d56d55807afc6053558cef092a9317629b2ff5a",
                "ef89fdec6b20cf5b3806046b260581aa1cff85e0ac692c8c3cadf7c7072d35ac"},
           .standard_digest = {"SHA3-256", 3}}),
      make_coin<Sha3d>(
          {.name = "sha3d",
           .summary = "SHA3-256 twice (BSHA3)",
           // BSHA3's first block.
           .known_answer =
               {"0400000000000000000000000000000000000000000000000000000000000000000000006178aa43"
                "3522fb15be8377954c590c7caa4790240e403448606c360f102fa06d3d5acb5bffff001d110c9c00",
                "f1654d8ce867d2d88f7c2e6f6db8c672398ed21cdc873c8fa82e699000000000"},
           .standard_digest = {"SHA3-256", 2}},
          {.merkle = {.leaf = hash_sha3d}}),
      make_coin<Bmw512>(
          {.name = "bmw512",
           .summary = "Blue Midnight Wish with 512 bits (DigitalNote)",
           // DigitalNote's first block.
           .known_answer =
               {"0100000000000000000000000000000000000000000000000000000000000000000000004a002334"
                "d5533a74b89514010394ca413aa834e3d530ead1540d37b12c159d3b604c425cffff031f64370000",
                "6a216c4e790b2bddf94c62959b9b93466d89a3952e13024c8c21397d8e0d0000"}},
          {.difficulty_factor = 256}),
      make_coin<Sha256csm>(
          {.name = "sha256csm",
           .summary = "SHA-256 twice, of the header and 32 zero bytes (Galleoncoin)",
           .known_answer =
               {"ee89881680445cb33231b9f98907c48abe646fc4e4fcef76a38cf86ba6faf2904e0215e9046e66b3"
                "e7fd1b1d704510f59cfd81d62234564702e81e50ccc89d22a4fd2a99c3175392726a33016846855c",
                "7cc8298e409944619f89d7f9572ef0ce5c8f4e3b2a00d32aec0a642586f722dc"}},
          {.is_pool_only = true}),
      make_coin<Lbry>(
          {.name = "lbry",
           .summary = "SHA-256, SHA-512 and RIPEMD-160 (LBRY Credits)",
           // LBRY's block 1,000,000.
           .known_answer =
               {"00000020a17cf3e5466d1de1ef6bd3176741a62f4a228ed130c5a78b38c01e39bf263ce10db0607f"
                "98d721f84dcd6f34b9c9a242b7ffbc8c43fd93aa68859f47eee9d557a5b674c24351b99d809c6048"
                "3bc4da8ee2998c7a6979217a6bd31655ea16ba3d9cd4fa60ab5e011a318f7304",
                "313f02ca3ed00418bebab88c86f06fe2d183bf8e88a429e97900000000000000"},
           .layout = LbryMidstate::layout},
          {.difficulty_factor = 256, .is_pool_only = true}),
      make_coin<LuffaOnce>(
          {.name = "luffa",
           .aliases = "doom",
           .summary = "Luffa-512",
           .known_answer =
               {"d174019ebc4aec15e43afc7944c12c3f05cf58e120f49309b13b385a970f9d2b8e5e90cc7c2a3118"
                "5adf32f884c42ac965640c2c461fba71aba1f40d954865f27a3d0056fe11735f118d0922129aa3cb",
                "4b6305ce3a1968aad864cc4404a11fe79c6e7c2904788abed866cc1bf95b1aa7"}}),
      make_coin<HeavyHash>(
          {.name = "heavyhash",
           .aliases = "obtc",
           .summary = "A matrix product between two SHA3-256 hashes (Optical Bitcoin)",
           // Optical Bitcoin's first block.
           .known_answer =
               {"010000000000000000000000000000000000000000000000000000000000000000000000f5febbad"
                "19864a6900b6ce84287511e6e746229ce6239ff3df7481654778a4c4d3e15d60ffff001c0747d042",
                "c0958f404197924672e7436eca537952de96ee775df63f7e7a5c110000000000"}}),
      make_coin<Sia>(
          {.name = "sia",
           .aliases = "siacoin blake2b-sia",
           .summary = "BLAKE2b with Sia's header (Siacoin)",
           // Sia's block 86,011.
           .known_answer =
               {"0000000000000079039da6f4d7790d54d774812f92e459387846524f4024afe340371d049700e893"
                "2ed170580000000074e5febb352cd33ee2f1b04ffab63bdaeb53bcc7bf167796185acad261ec107b",
                "000000000000007384ca7ba61a988d14f9a9d731a981c186e8904f1e1d82e6f5"},
           .layout = sia_header::layout,
           .digest_order = big},
          {.protocol = "sia", .merkle = {hash_sia_leaf, hash_sia_parent, sia_header::merkle_root}}),
  };
}

}  // namespace sluice::in_register
