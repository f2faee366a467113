#pragma once

#include <functional>

#include "glue/objects.hpp"

namespace surefoot::godot {

// Connects a signal to a function for as long as it lives. The function gets the signal's first
// argument, if that is an object.
class Connection {
 public:
  Connection(Handle source, const char* signal, std::function<void(Handle)> receive);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

 private:
  // Every call gives an equal one.
  Callable callable();

  ObjectId source_;
  const char* signal_;
  std::function<void(Handle)> receive_;
};

}  // namespace surefoot::godot
