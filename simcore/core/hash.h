// A small hash of bytes and plain values, for telling whether contents have changed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace grouser {

/// 64-bit FNV-1a. Tells contents apart; it is no defence against forgery.
class Hash {
 public:
  void addBytes(std::string_view bytes) {
    for (const char byte : bytes) value_ = (value_ ^ static_cast<unsigned char>(byte)) * 0x100000001b3ULL;
  }

  /// `T` must have no padding.
  template <class T>
  void add(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    addBytes({reinterpret_cast<const char*>(&value), sizeof value});
  }

  std::uint64_t value() const { return value_; }
  std::string hex() const {
    std::string digits(16, '0');
    for (int i = 0; i < 16; ++i) digits[15 - i] = "0123456789abcdef"[(value_ >> (4 * i)) & 15];
    return digits;
  }

 private:
  std::uint64_t value_ = 0xcbf29ce484222325ULL;
};

}  // namespace grouser
