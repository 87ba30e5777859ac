#include "algos/dataset/light_cache.hpp"

#include "algos/cpu_features.hpp"
#include "algos/dataset/serial_keccak.hpp"

namespace sluice::dataset {
namespace {

/// Computes nodes [begin, end) of one pass. Each depends on the previous one, so a build is
/// single-threaded.
template <class Hasher>
void hash_node_range(std::span<Node> nodes, u32 begin, u32 end, bool is_first_pass) {
  constexpr u32 prefetch_distance = 4;  // In nodes. It covers a TLB miss in a virtual machine.
  const auto size = static_cast<u32>(nodes.size());
  const Modulus modulus{size};
  const auto get_partner = [&](u32 i) { return &nodes[modulus.reduce(nodes[i][0])]; };
  for (u32 i = begin; i < end; ++i) {
    Node input = nodes[(i == 0 ? size : i) - 1];
    if (!is_first_pass) {
      __builtin_prefetch(get_partner(std::min(i + prefetch_distance, size - 1)));
      input = xor_arrays(input, *get_partner(i));
    }
    nodes[i] = Hasher::hash_node(input);
  }
}

auto select_range_hasher(const CpuFeatures& features) {
  using Scalar = Multiversioned<hash_node_range<ScalarKeccak>>;
  if (features.avx512) return &Multiversioned<hash_node_range<VectorKeccak>>::for_avx512;
  return features.bmi ? &Scalar::for_bmi : &Scalar::for_sse2;
}

template <std::size_t Count>
void compute_nodes(std::span<const Node> cache, u32 parents, u32 first,
                   std::array<Node, Count>& states) {
  const Modulus modulus{static_cast<u32>(cache.size())};
  const auto load_cache_node = [&](u32 selector, u32 /*iteration*/) {
    return cache[modulus.reduce(selector)];
  };
  Words<Count> indices;
  for (u32 i = 0; i < Count; ++i) {
    indices[i] = first + i;
    states[i] = init_dag_node(first + i, load_cache_node(first + i, 0));
  }
  run_dag_lookups(states, indices, parents, load_cache_node);
  for (Node& state : states) state = keccak512(state);
}

}  // namespace

LightCache::LightCache(const Epoch& epoch)
    : epoch_(epoch), nodes_(allocate_huge_pages<Node>(epoch.cache_node_count)) {}

std::shared_ptr<const LightCache> LightCache::build(const Epoch& epoch,
                                                    const ProgressCallback& progress) {
  constexpr u32 pass_count = 4;
  constexpr u32 subrange_count = 64;
  const auto hash_range = select_range_hasher(CpuFeatures::detected());
  const std::string task = "the light cache of epoch " + std::to_string(epoch.number);
  LightCache cache{epoch};
  const std::span nodes{cache.nodes_.get(), epoch.cache_node_count};
  nodes[0] = keccak512(epoch.seed.words);
  for (u32 step = 0; step < pass_count * subrange_count; ++step) {
    if (!progress(task, static_cast<double>(step) / (pass_count * subrange_count))) return nullptr;
    const RangeSplit split{step % subrange_count, subrange_count};
    hash_range(nodes, step == 0 ? 1 : split.begin(epoch.cache_node_count),
               split.end(epoch.cache_node_count), step < subrange_count);
  }

  auto* word = cache.dataset_prefix_.data();
  for (u32 first = 0; first < sizeof cache.dataset_prefix_ / sizeof(Node); first += 4) {
    for (const Node& node : cache.compute<4>(first)) word = std::ranges::copy(node, word).out;
  }
  return std::make_shared<const LightCache>(std::move(cache));
}

template <std::size_t Count>
std::array<Node, Count> LightCache::compute(u32 first) const {
  using Versions = Multiversioned<compute_nodes<Count>>;
  std::array<Node, Count> states;
  (CpuFeatures::detected().avx2 ? Versions::for_avx2 : Versions::for_sse2)(nodes(), epoch_.parents,
                                                                           first, states);
  return states;
}

template std::array<Node, 2> LightCache::compute(u32) const;
template std::array<Node, 4> LightCache::compute(u32) const;

}  // namespace sluice::dataset
