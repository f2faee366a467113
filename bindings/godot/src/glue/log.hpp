// Errors and warnings in Godot's log. Each begins with the node's path, or else the object's class.
#pragma once

#include <string>

#include <surefoot/result.hpp>

#include "glue/objects.hpp"

namespace surefoot::godot {

void log_error(Handle subject, const std::string& message);
void log_warning(Handle subject, const std::string& message);

// Logs the error of one of the core's results, if it has one. True if not.
template <class Outcome>
bool succeeded(Handle subject, const Outcome& outcome) {
  if (outcome.error()) log_error(subject, outcome.error().message);
  return !outcome.error();
}

// Call it on the main thread, before `may_simulate`.
void note_main_thread();

// Whether `subject` is a node that may use a world now: in a running game's tree, and on the main
// thread. If not, it logs why.
bool may_simulate(Handle subject);
bool is_main_thread(Handle subject);

}  // namespace surefoot::godot
