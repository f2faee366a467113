#include "filter.hpp"

#include "values.hpp"

namespace surefoot::python {

Filter::Filter(Call& call, const nb::kwargs& keywords) : call_(call) {
  for (const auto [keyword, value] : keywords) {
    const auto is = [key = keyword.ptr()](const char* name) {
      return PyUnicode_CompareWithASCIIString(key, name) == 0;
    };
    if (is("mask")) {
      filter_.mask = from_python<Mask>(value, "mask");
    } else if (is("ignore")) {
      filter_.ignore = from_python<sft_id>(value, "ignore", 0);
    } else if (is("triggers")) {
      filter_.triggers = from_python<bool>(value, "triggers");
    } else if (!is("accept")) {
      raise_keyword(keyword, "a filter has mask, ignore, triggers, accept");
    } else if (!value.is_none()) {
      if (PyCallable_Check(value.ptr()) == 0) raise_type(value, "accept", "callable");
      accept_ = nb::borrow(value);
      filter_.accept = accept;
      filter_.context = this;
    }
  }
}

// It may run on a pool's threads. After an exception, it rejects every body.
bool Filter::accept(void* context, sft_id body, uint64_t user_data) {
  const Filter& self = *static_cast<const Filter*>(context);
  std::optional<nb::python_error>& error = self.call_.callback_error;
  const nb::gil_scoped_acquire locked;
  if (error) return false;
  const nb::object answer = nb::steal(
      PyObject_CallFunction(self.accept_.ptr(), "KK", static_cast<unsigned long long>(body),
                            static_cast<unsigned long long>(user_data)));
  const int accepted = answer.is_valid() ? PyObject_IsTrue(answer.ptr()) : -1;
  if (accepted >= 0) return accepted != 0;
  if (error) {
    PyErr_Clear();  // Another thread's came first.
  } else {
    error.emplace();
  }
  return false;
}

}  // namespace surefoot::python
