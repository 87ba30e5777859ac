#include "algos/chain/gost_merkle.hpp"

#include "algos/primitives/streebog.hpp"

namespace sluice::chain {

Digest hash_gostcoin_leaf(ByteView transaction) {
  const Words<16> digest512 =
      streebog::hash_bytes<512>(Bytes{transaction.rbegin(), transaction.rend()});
  return {reverse_bytes(Gost<256>::hash(reverse_bytes(digest512), PortableOps{}))};
}

Digest hash_gostcoin_parent(ByteView left_and_right) {
  const ByteView left = left_and_right.first(Digest::size);
  Bytes left_twice{left.begin(), left.end()};
  append(left_twice, left);
  return hash_gostcoin_leaf(left_twice);
}

}  // namespace sluice::chain
