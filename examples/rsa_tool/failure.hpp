// The two ways in which the tool gives up. main turns each into a message and an exit status.
#pragma once

#include <mpkara/result.hpp>

#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <string>
#include <utility>

namespace rsa_tool {

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Failure : std::runtime_error {
  Failure(const std::string& subject, const std::string& cause) : std::runtime_error(subject + ": " + cause) {}
};

// Returns a system call's result, unless that is a failure.
template <class Status>
Status check(Status status, const std::string& subject) {
  if (status < 0) throw Failure(subject, std::strerror(errno));
  return status;
}

// Returns a library call's value, if it has one.
template <class T>
T check(mpkara::Result<T> result, const std::string& subject) {
  if (!result) throw Failure(subject, mpkara::describe(result.error()));
  return std::move(result).value();
}

}  // namespace rsa_tool
