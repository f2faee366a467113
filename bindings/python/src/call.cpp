#include "call.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace surefoot::python {
namespace {

// A query takes kilobytes of stack, which Python's own limit on recursion does not allow for.
constexpr int max_nested_calls = 16;

thread_local int nested_calls = 0;
// The GIL guards these.
int active_calls = 0;
std::optional<std::thread::id> exiting_thread;

void wait_for_calls() {
  exiting_thread = std::this_thread::get_id();
  while (active_calls > nested_calls) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const nb::gil_scoped_release unlocked;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace

Call::Call() {
  if (exiting_thread && exiting_thread != std::this_thread::get_id()) {
    PyErr_SetNone(PyExc_SystemExit);  // This ends a thread quietly.
    throw nb::python_error();
  }
  if (nested_calls == max_nested_calls) {
    PyErr_SetString(PyExc_RecursionError, "calls from within filters are nested too deeply");
    throw nb::python_error();
  }
  ++nested_calls;
  ++active_calls;
}

Call::~Call() {
  release();
  --nested_calls;
  --active_calls;
}

void* Call::borrow(const Object& object, nb::handle value, bool to_write) {
  int* const users = object.users.get();
  // A world shares its count with its own mesh. What a call changes, it asks for first.
  if (users == borrowed_[0]) return object.pointer.get();
  if (*users < 0 || (to_write && *users > 0)) {
    const char* const use = *users < 0 ? " is being changed" : " is being read";
    release();
    raise_busy(std::string("the ") + nb::str(value.type().attr("__name__")).c_str() + use +
               " by another call, on another thread or around a filter");
  }
  *users = to_write ? -1 : *users + 1;
  borrowed_[borrowed_[0] != nullptr ? 1 : 0] = users;
  return object.pointer.get();
}

void Call::release() {
  if (thread_ != nullptr) PyEval_RestoreThread(std::exchange(thread_, nullptr));
  for (int*& users : borrowed_) {
    if (users != nullptr) *users = *users < 0 ? 0 : *users - 1;
    users = nullptr;
  }
}

void Call::finish(sft_status status) {
  release();
  if (callback_error) {
    callback_error->restore();
    throw nb::python_error();
  }
  if (status != SFT_OK) raise_status(status);
}

void finish_calls_at_exit() {
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(wait_for_calls));
  // The other threads do not exist in a forked process.
  nb::module_::import_("os").attr("register_at_fork")(
      nb::arg("after_in_child") = nb::cpp_function([] { active_calls = nested_calls; }));
}

}  // namespace surefoot::python
