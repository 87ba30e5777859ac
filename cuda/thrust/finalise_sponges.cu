#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>

#include "algos/cryptonight/finish.hpp"
#include "cuda/thrust/algorithms.hpp"
#include "cuda/thrust/policy.cuh"

namespace sluice::gpu {
namespace {

using cryptonight::Base;
using cryptonight::Finaliser;
using cryptonight::Sponge;

struct Permute {
  __device__ void operator()(Sponge& sponge) const {
    keccak::State lanes = sponge.lanes;  // In registers.
    keccak::permute(lanes);
    sponge.lanes = lanes;
  }
};

struct SelectsFinaliser {
  Finaliser finaliser;
  const Sponge* sponges;
  Base base;

  __device__ bool operator()(u32 index) const {
    return select_finaliser(sponges[index], base) == finaliser;
  }
};

template <Finaliser Which>
struct Finalise {
  const Sponge* sponges;
  u64 first_nonce;

  SLUICE_OUTLINED Candidate operator()(u32 index) const {
    return {first_nonce + index, 0, cryptonight::finalise<Which>(sponges[index])};
  }
};

}  // namespace

void finalise_sponges(const ThrustContext& context, std::span<Sponge> sponges, Base base,
                      u64 first_nonce, Candidate* candidates) {
  const auto policy = make_policy(context);
  thrust::for_each_n(policy, sponges.data(), sponges.size(), Permute{});

  // Each finaliser is one pass over the hashes that select it, so no warp runs two. Every result
  // has its own slot, so the host waits for no count.
  const thrust::counting_iterator<u32> indices{0};
  cryptonight::for_each_finaliser([&]<Finaliser Which>() {
    if ((Which == Finaliser::none) != (base == Base::floats)) return;
    thrust::transform_if(policy, indices, indices + sponges.size(), candidates,
                         Finalise<Which>{sponges.data(), first_nonce},
                         SelectsFinaliser{Which, sponges.data(), base});
  });
}

}  // namespace sluice::gpu
