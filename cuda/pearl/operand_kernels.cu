// The kernels that run before a product.
#include "cuda/pearl/kernels.hpp"
#include "cuda/runtime/vector_access.cuh"

namespace sluice::gpu::pearl {
namespace {

__global__ void hash_segments(Hash job_key, Hash* segments) {
  __shared__ std::array<Hash, search::chunks_per_segment> nodes;
  const u32 index = threadIdx.x;
  nodes[index] = search::hash_constant_chunk(job_key, (blockIdx.x * blockDim.x) + index);
  SLUICE_KEEP_LOOP
  for (u32 distance = 1; distance < search::chunks_per_segment; distance *= 2) {
    __syncthreads();
    if (index % (2 * distance) != 0) continue;
    nodes[index] =
        blake3::make_parent(blake3::make_keyed_mode(job_key), nodes[index], nodes[index + distance])
            .compute_chaining_value();
  }
  if (index == 0) segments[blockIdx.x] = nodes[0];
}

struct PanelPosition {
  u32 row;
  u32 column;
};

/// The position of the first of the four entries in word `word` of vector `vector` of a panel.
template <PanelLayout Layout>
__device__ PanelPosition locate_word(sluice::pearl::Operand operand, u32 vector, u32 word) {
  if constexpr (Layout == PanelLayout::swizzled) {
    const u32 row = vector / 8 % panel_rows;
    const u32 step = vector / 8 / panel_rows;
    return {row, (step * search::rank) + (((vector ^ row) % 8) * 16) + (word * 4)};
  } else {
    // One vector is an operand of 16 rows for A, and two operands of 8 rows for B.
    const bool is_a = operand == sluice::pearl::Operand::a;
    const u32 row_half = is_a ? word % 2 : word / 2;
    const u32 column_half = is_a ? word / 2 : word % 2;
    const u32 lane = vector % 32;
    return {(vector / 32 % 4 * 16) + (row_half * 8) + (lane / 4),
            (vector / 128 * 32) + (column_half * 16) + (lane % 4 * 4)};
  }
}

template <PanelLayout Layout>
__global__ void __launch_bounds__(noise_threads)
    generate_panel(NoiseSource source, search::Prefix prefix, uint4* panels) {
  constexpr u32 blocks_per_row = search::rank / sizeof(Hash);
  constexpr u32 hash_count = panel_rows * blocks_per_row;  // For each of the two noise matrices.
  static_assert(hash_count * 8 == search::inner_size && hash_count <= noise_threads);
  constexpr u32 row_words = (search::rank / 4) + 1;  // Padded against bank conflicts.
  __shared__ std::array<Words<row_words>, panel_rows> dense_rows;
  __shared__ std::array<uchar2, search::inner_size> sparse_columns;

  if (threadIdx.x < hash_count) {
    const Hash dense = source.generate_dense_block((blockIdx.x * hash_count) + threadIdx.x);
    const auto sparse = source.generate_sparse_block(threadIdx.x, search::rank);
    static_for<0, 8>([&]<std::size_t I>() {
      dense_rows[threadIdx.x / blocks_per_row][(threadIdx.x % blocks_per_row * 8) + I] = dense[I];
      sparse_columns[(threadIdx.x * 8) + I] = make_uchar2(sparse[I].added, sparse[I].subtracted);
    });
  }
  __syncthreads();

  for (u32 vector = threadIdx.x; vector < panel_vectors; vector += noise_threads) {
    Words<4> words{};
    static_for<0, 4>([&]<std::size_t Word>() {
      const PanelPosition position = locate_word<Layout>(source.operand, vector, Word);
      const auto* const dense_row = reinterpret_cast<const u8*>(&dense_rows[position.row]);
      const bool is_prefix =
          blockIdx.x == 0 && position.row == 0 && position.column < prefix.size();
      static_for<0, 4>([&]<std::size_t I>() {
        const uchar2 terms = sparse_columns[position.column + I];
        const u8 entry = is_prefix ? prefix[position.column + I] : search::fill_value;
        words[Word] |= u32{static_cast<u8>(entry + dense_row[terms.x] - dense_row[terms.y])}
                       << (8 * I);
      });
    });
    panels[(blockIdx.x * panel_vectors) + vector] = get_uint4(words);
  }
}

__global__ void claim_product(SearchOutput output, u64 hash_count, bool* is_claimed) {
  *is_claimed = output.claim_hashes(hash_count);
}

}  // namespace

SegmentKernel get_segment_kernel() { return hash_segments; }

NoiseKernel get_noise_kernel(PanelLayout layout) {
  return layout == PanelLayout::swizzled ? generate_panel<PanelLayout::swizzled>
                                         : generate_panel<PanelLayout::fragments>;
}

ClaimKernel get_claim_kernel() { return claim_product; }

}  // namespace sluice::gpu::pearl
