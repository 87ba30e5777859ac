// ProgPoW's kernel, with placeholders for the program and the variant's counts. Each thread owns
// one nonce, and sixteen adjacent threads are the lanes of each of their sixteen hashes in
// sequence, one or two at a time.
#include "cuda/progpow/search_launch.hpp"

namespace sluice::gpu {
namespace {

using namespace progpow;

// The driver's compiler sees these counts as constants, and removes the code of unused registers
// and hashes.
struct Counts {
  __device__ Counts() {
    asm("mov.u32 %0, REGISTER_COUNT;" : "=r"(register_count));
    asm("mov.u32 %0, ROUND_COUNT;" : "=r"(round_count));
    asm("mov.u32 %0, TABLE_COPY_COUNT;" : "=r"(table_copy_count));
    asm("mov.u32 %0, CONCURRENT_HASH_COUNT;" : "=r"(concurrent_hash_count));
  }

  u32 register_count = 0;
  u32 round_count = 0;
  u32 table_copy_count = 0;
  u32 concurrent_hash_count = 0;
};

using Registers = Words<max_register_count>;

/// The PTX registers that the program shares with the kernel, named as in Program::generate_ptx.
/// The driver's compiler eliminates the moves to and from them.
struct ProgramRegisters {
  __device__ ProgramRegisters() {
    asm volatile(".reg .b32 mix<32>, fetched<4>, table_base, table_stride, table_mask;");
  }

  static __device__ void set_table(const u32* base, u32 stride, u32 mask) {
    const auto address = static_cast<u32>(__cvta_generic_to_shared(base));
    asm volatile(
        "mov.b32 table_base, %0; mov.b32 table_stride, %1; mov.b32 table_mask, %2;" ::"r"(address),
        "r"(stride), "r"(mask)
        : "memory");
  }

  static __device__ void run_mixing_steps(Registers& registers) {
    copy_in(registers);
    asm volatile("MIXING_STEPS");
    copy_out(registers);
  }

  static __device__ void run_dataset_steps(Registers& registers, const EntryPart& fetched) {
    static_for<0, 4>([&]<std::size_t I>() {
      const u32 word = fetched[I];
      asm volatile("mov.b32 fetched%0, %1;" ::"n"(I), "r"(word));
    });
    copy_in(registers);
    asm volatile("DATASET_STEPS");
    copy_out(registers);
  }

 private:
  static __device__ void copy_in(const Registers& registers) {
    static_for<0, max_register_count>([&]<std::size_t I>() {
      const u32 word = registers[I];
      asm volatile("mov.b32 mix%0, %1;" ::"n"(I), "r"(word));
    });
  }

  static __device__ void copy_out(Registers& registers) {
    static_for<0, max_register_count>([&]<std::size_t I>() {
      u32 word = 0;  // NOLINT(misc-const-correctness): the PTX sets it
      asm volatile("mov.b32 %0, mix%1;" : "=r"(word) : "n"(I));
      registers[I] = word;
    });
  }
};

__device__ u32 get_lane_index() { return threadIdx.x % lanes; }

__device__ u32 shuffle_from_lane(u32 value, u32 source_lane) {
  return __shfl_sync(full_warp_mask, value, source_lane, lanes);
}

/// Computes this lane's contributions to the hashes of `concurrent_hash_count` lanes from
/// `first_owner`, and stores them in `lane_hashes`.
__device__ void hash_lanes(const Words<8>& seed, u32 first_owner, const DagView& dataset,
                           Words<lanes>& lane_hashes) {
  const Counts counts;
  std::array<Registers, ProgPowLaunch::max_concurrent_hashes> registers{};
  std::array<EntryPart, ProgPowLaunch::max_concurrent_hashes> fetched{};
  const auto for_each_hash = [&](const auto& body) {
    static_for<0, ProgPowLaunch::max_concurrent_hashes>([&]<std::size_t I>() {
      if (I + 1 <= counts.concurrent_hash_count)
        body(registers[I], fetched[I], first_owner + u32{I});
    });
  };

  for_each_hash([&](Registers& mix, EntryPart& /*part*/, u32 owner) {
    Kiss99 next_random = make_lane_generator(
        {shuffle_from_lane(seed[0], owner), shuffle_from_lane(seed[1], owner)}, get_lane_index());
    static_for<0, max_register_count>([&]<std::size_t I>() { mix[I] = next_random(); });
  });

  // A round's dataset steps run at the start of the next round. Otherwise the compiler would hoist
  // them to the DAG read, and the mixing steps would not hide its latency.
#pragma unroll 1
  for (u32 round = 0; round < counts.round_count; ++round) {
    for_each_hash([&](Registers& mix, EntryPart& part, u32 /*owner*/) {
      if (round != 0) ProgramRegisters::run_dataset_steps(mix, part);
      part = dataset.read_item<lanes>(mix[0], get_leader_lane(round),
                                      get_part_index(get_lane_index(), round));
      __syncwarp();  // Keeps table lookups after the DAG read.
      ProgramRegisters::run_mixing_steps(mix);
    });
  }
  for_each_hash([&](Registers& mix, EntryPart& part, u32 owner) {
    ProgramRegisters::run_dataset_steps(mix, part);
    lane_hashes[owner] = reduce_fnv1a(mix, counts.register_count);
  });
}

__device__ Digest hash_nonce(const ProgPowLaunch& launch, u64 nonce) {
  const Words<8> seed = compute_seed(launch.keccak_layout, launch.header, nonce);
  Words<lanes> lane_hashes;  // In local memory, which leaves the registers to the program.
#pragma unroll 1
  for (u32 owner = 0; owner < lanes; owner += Counts{}.concurrent_hash_count)
    hash_lanes(seed, owner, launch.dataset, lane_hashes);
  Words<8> mix_hash{};
  rolled_for<lanes>([&](u32 owner_lane) {
    const u32 pair = reduce_fnv1a(Words<2>{
        lane_hashes[owner_lane], shuffle_from_lane(lane_hashes[owner_lane], get_lane_index() + 8)});
    static_for<0, 8>([&]<std::size_t I>() {
      const u32 word = shuffle_from_lane(pair, I);
      if (get_lane_index() == owner_lane) mix_hash[I] = word;
    });
  });
  return compute_final_digest(launch.keccak_layout, launch.header, seed, mix_hash);
}

}  // namespace

extern "C" __global__ void __launch_bounds__(ProgPowLaunch::max_threads)
    search_progpow(const ProgPowLaunch launch) {
  const ProgramRegisters registers;
  const u32 tile_size = blockDim.x * launch.hashes_per_thread;
  if (!launch.claim_tile(tile_size)) return;

  // Interleaved, so that each copy has its own banks.
  extern __shared__ u32 table[];  // NOLINT(modernize-avoid-c-arrays): dynamic shared memory
  const u32 copy_count = Counts{}.table_copy_count;
#pragma unroll 8
  for (u32 i = threadIdx.x; i < table_words * copy_count; i += blockDim.x) {
    table[i] = __ldg(reinterpret_cast<const u32*>(launch.dataset.memory) + (i / copy_count));
  }
  __syncthreads();
  ProgramRegisters::set_table(&table[threadIdx.x & (copy_count - 1)], copy_count * sizeof(u32),
                              copy_count == 1 ? launch.opaque_table_mask : table_words - 1);

#pragma unroll 1
  for (u32 offset = threadIdx.x; offset < tile_size; offset += blockDim.x) {
    const u64 nonce_offset = (u64{blockIdx.x} * tile_size) + offset;
    if (__all_sync(full_warp_mask, static_cast<int>(nonce_offset >= launch.nonces.count)) != 0)
      return;
    launch.submit_digest_at(nonce_offset, hash_nonce(launch, launch.nonces.first + nonce_offset));
  }
}

}  // namespace sluice::gpu
