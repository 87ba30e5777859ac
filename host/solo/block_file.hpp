// Names, locations and contents of the `sluice-block-*.json` files.
#pragma once

#include <filesystem>

#include "host/solo/block_queue.hpp"
#include "host/util/log.hpp"

namespace sluice::solo {

/// Maximum number of saved blocks that are submitted at startup.
inline constexpr std::size_t max_restored_blocks = 64;

struct BlockFile {
  std::string name;
  std::string request;  ///< The JSON-RPC request that submits the block, and the file's content.

  std::filesystem::path path{};          ///< Empty unless it is on disk. For BlockWriter's thread.
  std::atomic<bool> is_reported{false};  ///< Its path has been logged.
  std::atomic<bool> is_obsolete{false};  ///< Writing it is no longer needed.
};

/// Serializes `block`, a solo block from a job of `origin`.
std::shared_ptr<BlockFile> make_block_file(const Share& block, const PoolSettings& origin);

/// The directories for block files, in order of preference.
std::vector<std::filesystem::path> list_block_directories();

/// Loads the newest `max_restored_blocks` files in `directories` that are the user's own and suit
/// one of `nodes`, which becomes the block's origin. They are returned by ascending height.
std::vector<BlockPointer> load_saved_blocks(std::span<const std::filesystem::path> directories,
                                            std::span<const PoolSettings> nodes, const Log& log);

/// A shell command that submits the file at `path` to `node`. It contains no secret.
std::string make_submit_command(const std::filesystem::path& path, const PoolSettings& node);

}  // namespace sluice::solo
