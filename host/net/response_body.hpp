#pragma once

#include <algorithm>

#include "host/net/curl_handle.hpp"

namespace sluice {

/// Buffers a response body, and aborts the transfer once it exceeds `max_size` bytes.
class ResponseBody {
 public:
  ResponseBody(CurlHandle& curl, std::size_t max_size) : max_size_(max_size) {
    curl.set(CURLOPT_WRITEFUNCTION, &append_chunk);
    curl.set(CURLOPT_WRITEDATA, this);
  }
  ResponseBody(ResponseBody&&) = delete;

  bool is_too_long() const { return bytes_.size() > max_size_; }
  std::string take() { return std::move(bytes_); }

 private:
  static std::size_t append_chunk(const char* bytes, std::size_t /*item_size*/, std::size_t count,
                                  void* self) {
    ResponseBody& body = *static_cast<ResponseBody*>(self);
    // Growth by doubling would need up to three times the limit.
    constexpr std::size_t max_doubled_size = 1 << 20;
    try {
      if (body.bytes_.size() + count > max_doubled_size) body.bytes_.reserve(body.max_size_ + 1);
      body.bytes_.append(bytes, std::min(count, body.max_size_ + 1 - body.bytes_.size()));
    } catch (const std::bad_alloc&) {
      return 0;  // An exception must not unwind libcurl.
    }
    return body.is_too_long() ? 0 : count;
  }

  std::string bytes_;
  std::size_t max_size_;
};

}  // namespace sluice
