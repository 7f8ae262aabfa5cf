// The library's way into its own public classes, which name it as their friend.
#pragma once

#include <cstddef>

#include "config.hpp"

namespace mpkara::detail {

struct Access {
  // A successful Result around a zeroed value, to be filled in place and returned without a copy.
  template <class ResultType>
  MPKARA_API static constexpr ResultType blank() {
    return ResultType(typename ResultType::Blank{});
  }

  // Turns such a Result into a failure, with nothing left of the value.
  template <class ResultType, class ErrorType>
  MPKARA_API static constexpr void fail(ResultType& result, ErrorType error) {
    result.fail(error);
  }

  template <class Number>
  MPKARA_API static constexpr auto* limbs(Number& number) {
    return number.limbs_;
  }

  template <class BufferType>
  MPKARA_API static constexpr auto* elements(BufferType& buffer) {
    return buffer.elements_;
  }

  template <class BufferType>
  MPKARA_API static constexpr void resize(BufferType& buffer, std::size_t size) {
    buffer.size_ = size;
  }

  template <class Key>
  MPKARA_API static constexpr auto& data(Key& key) {
    return key.data_;
  }
};

}  // namespace mpkara::detail
