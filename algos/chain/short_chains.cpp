// Chains of one to six stages.
#include "algos/chain/gost_merkle.hpp"
#include "algos/chain/registry.hpp"

namespace sluice::chain {

// NOLINTNEXTLINE(readability-function-size): a table
Coins make_short_chains() {
  using enum Stage;
  return {
      make_chain(
          {.name = "gostd",
           .aliases = "gost",
           .summary = "Streebog-512, then Streebog-256",
           .known_answer =
               {"382bbb2d5d1ea89eda15f7417acc679904d32a6e7f34c1277856ce65436ceb0d3ad537bc0381cbbf"
                "c553fe79e42513a932767854b6ea540fba721f9d33927db4c796da0717d30a679cd8299c4303e2e4",
                "1447d8585870520520f0bccf713344ee82ca890599a20223aa765498d859a6b4"}},
          {.steps = {gost, gost256}}),
      make_chain(
          {.name = "gostcoin",
           .summary = "gostd with GOSTcoin's merkle rule",
           .known_answer =
               {"fd7df8756bdf8ed7016d2e04efe2be2d85307171f7c4d2d31fde5a8c078e00d6a2eab7f2c016d082"
                "2503a9433a1536a2a6601099f2cae303509162888cc1b0a77efafb3ed72ec1614239054c2238a4b7",
                "7c20a4af07b4867b8c71ff2345a6d698d3e070d0026bfc2ee39e68b149609de2"}},
          {.steps = {gost, gost256}}, {.merkle = {hash_gostcoin_leaf, hash_gostcoin_parent}}),
      make_chain(
          {.name = "groestl",
           .summary = "Groestl-512 twice (Groestlcoin)",
           .known_answer =
               {"e3445d784486721468dc263e530514ed0edb5b0ae61cf15a13b3cf14a7283a1b07c1e009e9ee9f86"
                "3f6c22010f08a78e6303064c91fda0af2facadfd2f5a9d7a6a41f3bc4c25f9643c913dfc14d7f4b7",
                "47e9747585293eac7031fb626b19bbb92b4cf77fa3797ebaa2d382b35b126b32"}},
          {.steps = {groestl, groestl}},
          {.difficulty_factor = 256,
           .alternative_difficulty_factors = {4096},  // A Miningcore fork
           .merkle = single_sha256_leaf}),
      make_chain(
          {.name = "dmd-gr",
           .aliases = "diamond",
           .summary = "groestl with Bitcoin's merkle rule (Diamond)",
           .known_answer =
               {"8903215ffee9b477358b0f15c09660b868aea4c1a89a89112f8a086a419c22cbd2d2dbda77a57a04"
                "266b19e49893180d7b32e7b5badbeaa06b7bec9351bda4664eeadd1d19a5b26898f7ba9c1bd5d436",
                "28aec1b504225f7132cba80cf7072e67c51dfccc3d5e7e59f5a6bfad7a526131"}},
          {.steps = {groestl, groestl}}, {.difficulty_factor = 256}),
      make_chain(
          {.name = "myr-gr",
           .aliases = "groestl-myriad",
           .summary = "Groestl-512, then SHA-256",
           .known_answer =
               {"d48ccc9316b84697157c90d057f7e5974d912ca643f1ceca78116ec03160e1c902ee107bd7c4a906"
                "f47e8c00c16f78408c728820d1c7179a09794cd561dbcccdc54e4c115945206b7a73450418b2782f",
                "1ed08ade9ab833e69a0f407e18990100637aff2e62eced3248010697d7a70139"}},
          {.steps = {groestl, Stage::sha256}},
          {.alternative_difficulty_factors = {256, 4096}}),  // A Miningcore fork
      make_chain(
          {.name = "fugue256",
           .summary = "Fugue-256",
           .known_answer =
               {"7fdeeb95874238c4b39808aa472cb49bdaa275ab3f30c5878e13ff695a414f7103b0d887823e4307"
                "85d26af97820f76963137126f8169a2e9a08fef003b15069ef77a02da0cabd674773348faead4445",
                "87d19a1ad37e428039cced38dd43917a3471335dcfc39abb0e015971932a9c24"}},
          {.steps = {fugue256}}, {.difficulty_factor = 256, .merkle = single_sha256_leaf}),
      make_chain(
          {.name = "penta",
           .summary = "BLAKE-512 five times",
           .known_answer =
               {"ff8955b7d07e653c9d510f97a7f981a9eadd75cd28f41ddf76915c895e0a3bb3ef7230c8af40f9af"
                "45411a0b9af78bd069448390efc027141539e99cccd113359ef058fa2a404960060195324d74fb97",
                "b865f6dd5cd11aa42e48863d7cd2d613028f0c3cf87946ed70b7b222a1cdcf72"}},
          {.steps = {blake, blake, blake, blake, blake}}),
      make_chain(
          {.name = "whirlpool",
           .aliases = "whirl",
           .summary = "Whirlpool-T four times",
           .known_answer =
               {"1f480a25d0e53a117426b848191a69b67db284af8380e315649b7d4b5199512dc7f229a5297c737d"
                "7ee5527c4cdb65b98ce0f99dda48451a8939667f77b0e53d6ad0e198a249635e57f06a594004c149",
                "e36458cfba5bc4d7882549038fb6b57a37aeff441f58eaa495e6ea5bafea3f67"}},
          {.steps = {whirl_t, whirl_t, whirl_t, whirl_t}}),
      make_chain(
          {.name = "whirlcoin",
           .summary = "whirlpool with one SHA-256 of the coinbase",
           .known_answer =
               {"6f6835be12ad6ab43566aa59e0b82cb1398cae06a534b0cbbd30a533c11504ca8b6c0377d8f54d15"
                "4bad635d832c7ae2b20a33ad5fd6a8f59b19f8a00c03fd374903f06183f6f45db52cc8198d5bc95b",
                "a4a5d4f016d62de36b8197b0748eabae825c28c64342d49e78f108d2dab13b5c"}},
          {.steps = {whirl_t, whirl_t, whirl_t, whirl_t}}, {.merkle = single_sha256_leaf}),
      make_chain(
          {.name = "whirlpoolx",
           .summary = "Whirlpool once, with its digest folded (Vanillacoin)",
           .known_answer =
               {"a9f2e8a390e5a5f3bc4115c8566806d8bf94b61a055286c926c690adbcdae293267806de396a512f"
                "203193f1c9169ac3a6b881e28e1eec912610af84ff4faeac14fe5d413bc6415dd9740442e820897a",
                "f95fe272f331c470b71dc6221a26592257a734bbc5459fac2e7d60c327257973"}},
          {.steps = {whirl_x}}),
      make_chain(
          {.name = "qubit",
           .summary = "x11's last five stages",
           .known_answer =
               {"8924b02ee4d5f6639377e2c6a8ca3b849891448a14561e517fd0ca30c33e72bac16f80696a228239"
                "28dabdbeeda4fe6da689abda8c850421206758bf88e7ad27f98b0a9e0c0abe67c9edd6c53570a855",
                "c65d78773453cb95b6c28434e453042c29fa811e6b85ec076b7ddd0df9126181"}},
          {.steps = {luffa, cube, shavite, simd, echo}}),
      make_chain(
          {.name = "deep",
           .summary = "Luffa, CubeHash and ECHO",
           .known_answer =
               {"2d42f1369bd2d93de9dc900c598956dd927a6e854f625032144a61d3f647332781bc3d07e0f8499c"
                "6996ce95475c6a6276f20017f55314d707c51c4e05a0a771ab920efba0b38060f9bd414da3721cb3",
                "5ddf5bee616baf81616264b3535d2673e300f78393c7cb8e148fad29d4dbf2dd"}},
          {.steps = {luffa, cube, echo}}),
      make_chain(
          {.name = "fresh",
           .summary = "SHAvite-3 and SIMD twice, then ECHO",
           .known_answer =
               {"745e883cd5d79d3261781f5526e539899ff49bb68308ef0885412bcfaea727f84ce3a6357495eb6f"
                "9236d5abf55f337482a0bfb225a443c5be3d7d09dd468689cc50e391b556b95ef342d9e310e721d3",
                "33ab811f5eedfc6ebf87e4b2fc3fdc01d102cdaf7dbcda30f7f555854d914b26"}},
          {.steps = {shavite, simd, shavite, simd, echo}}, {.difficulty_factor = 256}),
      make_chain(
          {.name = "s3",
           .summary = "SHAvite-3, SIMD and Skein",
           .known_answer =
               {"2089c93d741386b18e2b56a9cef3dfa1824dabd85a26c047bbaa39fadca2b734b61b23f1992aabdc"
                "3c0337afb6ffd6f2fe082658c91515fdc7cac470c179d9e480611ff591699c66e9648f648766777f",
                "1883311fa9843242fdab446bcaf4c1e0aa6ab199d79762665cbb3b1a8842ff12"}},
          {.steps = {shavite, simd, skein}}),
      make_chain(
          {.name = "nist5",
           .summary = "SHA-3's five finalists",
           .known_answer =
               {"1fe1ed194b38456df5176f45477c9db55fb4ad964e5de11b76f691eb592e75601ac70f8bab97fb5f"
                "4c2648da8888fc90ddfff5b29addfd4cd8650c2531d6b5366055fd1e00300e69522ae7ddd99e08ea",
                "2ac3ce6d1bec095f0e3ad3bacb0c4bf124a7192c64166a3cbeb12eeab5227bb3"}},
          {.steps = {blake, groestl, jh, keccak, skein}}),
      make_chain(
          {.name = "tribus",
           .summary = "JH, Keccak and ECHO",
           .known_answer =
               {"45a649a4b7b0890aa8b24deb4077dee87b41e85f37e95705951e8789a7146286fc059e38966334ac"
                "e96b17e52f65fed51eb7f11a1e9dc57d96ef24d6bfbca7ff201c64778ab9d16923ead1e3c680041b",
                "147a516de5c5ff2d0388109e919a03bc6a7dcf7313440cfcb8ae9e32e3b5ff0d"}},
          {.steps = {jh, keccak, echo}}),
      make_chain(
          {.name = "phi",
           .aliases = "phi1612",
           .summary = "Six stages, with Streebog",
           .known_answer =
               {"107487f9597f5c38b3977203284e19db69681d33d29590ef5b8b485e17687f9def613730b33532f8"
                "febdce18eda44f601aa213484a90a7f25e8faaea40e6de43b5a191cbdf23a26a516f5a7ac15d847f",
                "05976a4120041c02d6e4f5e21b3d31720e159341d908f32bd8b65e893dafb5a1"}},
          {.steps = {skein, jh, cube, fugue, gost, echo}}),
      make_chain(
          {.name = "polytimos",
           .summary = "Six stages that end in Streebog",
           .known_answer =
               {"3ead2b4171bff2c4ef2ce1071101772a9639c4d1b4187c45f47947025e2686c83f8e291b6667d003"
                "106ac0c93f1be01ce684f3ddc53183ce61279dd3959a225fa9f29302da423963bd950b0c916b4699",
                "cfc5875fd7caf7bef72105c2cafce46295560cc9c10055c962bd02b67c005e6e"}},
          {.steps = {skein, shabal, echo, luffa, fugue, gost}}),
      make_chain(
          {.name = "skunk",
           .summary = "Skein, CubeHash, Fugue and Streebog",
           .known_answer =
               {"94d4475d20ed964cbf04234c11133265bd14a7b41f2102ec6c9a1e3b297caa6de68810ac52fa1da9"
                "ff4f6088dce81101e7daadefadc0dce41193ed0d2e13a815e4e2f03cc23f4d6a54b6a13b8df940a1",
                "28127c51cfac560dbd97fc689ddf04cc03ed45d3911b12b08488b48da0356daa"}},
          {.steps = {skein, cube, fugue, gost}}),
      make_chain(
          {.name = "veltor",
           .aliases = "thorsriddle",
           .summary = "Skein, SHAvite-3, Shabal and Streebog",
           .known_answer =
               {"1cfebbcbad3a5ed78983c3fb1142d9d4f02dfafbf74de9b10d0812761427f5e0f54db1005cb793bf"
                "d2483f132bc3abcb9d40c54c2109c02309a616560272f1c8f99db63167e5d168c275a566f2863dd5",
                "ff9a12303ae4cfbccb607dd4d2da3ff3135790f676a9dffe87a1aebb339c742f"}},
          {.steps = {skein, shavite, shabal, gost}}),
  };
}

}  // namespace sluice::chain
