// NeoScrypt's default profile.
#pragma once

#include "algos/primitives/blake.hpp"
#include "algos/primitives/chacha.hpp"
#include "algos/primitives/romix.hpp"
#include "algos/primitives/salsa.hpp"

namespace sluice {

class NeoScrypt {
 public:
  static constexpr std::size_t entry_words = 64;
  static constexpr u32 entries = 128;

  /// Size of the buffer that FastKDF indexes at run time: the salt, and the header, which the
  /// password repeats.
  static constexpr u32 scratch_words = entry_words + block_header::words;

  /// Uses `ops.scratch` as that buffer if Ops provides it, else the stack.
  template <class Ops>
  static SLUICE_HD Words<8> hash(const Words<block_header::words>& header, const Ops& ops) {
    if constexpr (requires { ops.scratch; }) {
      return hash_with_scratch(ops.scratch, header, ops);
    } else {
      Words<scratch_words> scratch;
      return hash_with_scratch(scratch.data(), header, ops);
    }
  }

 private:
  using Entry = Words<entry_words>;

  /// A circular buffer of 256 bytes with unaligned access. It repeats the Period scratch words that
  /// start at index First.
  template <class Scratch, u32 First, u32 Period>
  struct RingBuffer {
    Scratch scratch;

    SLUICE_HD auto& word(u32 index) const {
      return scratch[First + (index % u32{entry_words} % Period)];
    }

    SLUICE_HD void assign(const Words<Period>& words) const {
      static_for<0, Period>([&]<std::size_t I>() { word(I) = words[I]; });
    }

    template <std::size_t Count>
    SLUICE_HD Words<Count> read(u32 offset) const {
      Words<Count> words;
      SLUICE_UNROLL_ON_GPU
      for (u32 i = 0; i < Count; ++i) {
        const u64 pair = word((offset / 4) + i) | (u64{word((offset / 4) + i + 1)} << 32);
        words[i] = static_cast<u32>(pair >> (offset % 4 * 8));
      }
      return words;
    }

    SLUICE_HD void xor_at(u32 offset, const Words<8>& words) const {
      u64 shifted_bytes = 0;
      static_for<0, 9>([&]<std::size_t I>() {
        shifted_bytes = (shifted_bytes >> 32) | (u64{slice<9>(words)[I]} << (offset % 4 * 8));
        word((offset / 4) + I) ^= static_cast<u32>(shifted_bytes);
      });
    }
  };

  template <class Scratch>
  using Salt = RingBuffer<Scratch, 0, entry_words>;
  template <class Scratch>
  using Password = RingBuffer<Scratch, entry_words, block_header::words>;

  template <class Scratch, class Ops>
  static SLUICE_HD Words<8> hash_with_scratch(Scratch scratch,
                                              const Words<block_header::words>& header,
                                              const Ops& ops) {
    const Salt<Scratch> salt{scratch};
    const Password<Scratch> password{scratch};
    password.assign(header);
    salt.assign(password.template read<entry_words>(0));
    if constexpr (std::is_pointer_v<Scratch>) {
      derive_noinline(scratch);
      mix(Salt<volatile u32*>{scratch}, ops);  // `volatile` prevents copies in registers.
      derive_noinline(scratch);
    } else {
      // Also one copy of FastKDF. A call would constrain register banks and slow the ciphers.
      rolled_for<2>([&](u32 pass) {
        derive(scratch);
        if (pass == 0) mix(salt, ops);
      });
    }
    return salt.template read<8>(0);
  }

  /// The salt buffer stores the entry that the current cipher does not need, which saves registers.
  template <class Scratch, class Ops>
  static SLUICE_HD void mix(const Salt<Scratch>& salt, const Ops& ops) {
    const auto read_salt = [&] { return salt.template read<entry_words>(0); };
    const Entry with_salsa = romix::mix<Salsa<20>>(read_salt(), ops.scratchpad, ops);
    const Entry for_chacha = read_salt();
    salt.assign(with_salsa);
    const Entry with_chacha = romix::mix<ChaCha<20>>(for_chacha, ops.scratchpad, ops);
    salt.assign(xor_arrays(with_chacha, read_salt()));
  }

  static SLUICE_OUTLINED void derive_noinline(u32* scratch) { derive(scratch); }

  /// FastKDF. The result replaces the salt.
  template <class Scratch>
  static SLUICE_HD void derive(Scratch scratch) {
    constexpr PortableMath math;
    const Salt<Scratch> salt{scratch};
    const Password<Scratch> password{scratch};
    u32 offset = 0;
    rolled_for<32>([&](u32) {
      const Blake2s::State keyed =
          Blake2s::absorb(Blake2s::initial(32), slice<16>(salt.template read<8>(offset)), math);
      const Words<8> digest = Blake2s::finish<16>(keyed, password.template read<16>(offset), math);
      u32 pair_sums = 0;
      for (const u32 word : digest) pair_sums += (word & 0x00ff00ff) + ((word >> 8) & 0x00ff00ff);
      offset = (pair_sums + (pair_sums >> 16)) % 256;
      salt.xor_at(offset, digest);
    });
    salt.assign(xor_arrays(salt.template read<entry_words>(offset),
                           password.template read<entry_words>(0)));
  }
};

}  // namespace sluice
