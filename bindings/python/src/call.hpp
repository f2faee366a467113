// One call from Python into the library.
#pragma once

#include <optional>

#include "objects.hpp"

namespace surefoot::python {

// A function makes one first. It then converts its arguments, which may run any Python code; asks
// for its objects; may release the GIL; and gives the C function's status to `finish`.
class Call {
 public:
  Call();
  ~Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  // Each raises `BusyError` if it would race with another call. Waiting could deadlock in a filter.
  template <class T>
  const T* read(nb::handle value, const char* name) {
    return static_cast<const T*>(borrow(object_of<T>(value, name), value, false));
  }
  template <class T>
  T* write(nb::handle value, const char* name) {
    return static_cast<T*>(borrow(object_of<T>(value, name), value, true));
  }

  void release_gil() { thread_ = PyEval_SaveThread(); }
  // Takes the GIL back, gives up the objects, and raises any error.
  void finish(sft_status status);

  // What a callback raised. It cannot pass through the library, so `finish` raises it.
  std::optional<nb::python_error> callback_error;

 private:
  void* borrow(const Object& object, nb::handle value, bool to_write);
  void release();

  int* borrowed_[2] = {};  // No function takes more objects.
  PyThreadState* thread_ = nullptr;
};

// Has the interpreter wait for the calls of daemon threads before it shuts down. It would otherwise
// end those threads by unwinding their stacks, which aborts the process in C++ code.
void finish_calls_at_exit();

}  // namespace surefoot::python
