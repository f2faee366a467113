#include "glue/log.hpp"

#include <engine_classes.hpp>

namespace surefoot::godot {
namespace {

thread_local bool on_main_thread = false;

std::string about(Handle subject, const std::string& message) {
  const auto node = subject.as<gd::Node>();
  std::string name = Variant(gd::Object{subject}.get_class()).text();
  if (node && on_main_thread) {
    name += ' ' + (node.is_inside_tree() ? Variant(node.get_path()) : node.get_name()).text();
  }
  return subject ? name + ": " + message : message;
}

}  // namespace

void log_error(Handle subject, const std::string& message) {
  api.print_error(about(subject, message).c_str(), "Surefoot", "addons/surefoot", 0, 0);
}

void log_warning(Handle subject, const std::string& message) {
  api.print_warning(about(subject, message).c_str(), "Surefoot", "addons/surefoot", 0, 0);
}

void note_main_thread() { on_main_thread = true; }

bool is_main_thread(Handle subject) {
  if (!on_main_thread) log_error(subject, "this call works only on the main thread");
  return on_main_thread;
}

bool may_simulate(Handle subject) {
  static const bool is_editor = gd::Engine::singleton().is_editor_hint();
  if (!is_main_thread(subject)) return false;
  const char* reason = is_editor ? "this call works only in a running game, not in the editor"
                       : !gd::Node{{subject}}.is_inside_tree() ? "the node is not in the scene tree"
                                                               : nullptr;
  if (reason != nullptr) log_error(subject, reason);
  return reason == nullptr;
}

}  // namespace surefoot::godot
