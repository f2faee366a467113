#include "errors.hpp"

namespace surefoot::python {
namespace {

const char* class_for(sft_status status) {
  switch (status) {
    case SFT_INVALID_ARGUMENT:
      return "InvalidArgumentError";
    case SFT_STALE_HANDLE:
      return "StaleHandleError";
    case SFT_TOO_LARGE:
      return "TooLargeError";
    case SFT_UNSUPPORTED:
      return "UnsupportedError";
    case SFT_BLOCKED:
      return "BlockedError";
    case SFT_BAD_DATA:
      return "BadDataError";
    case SFT_MISSING_SHAPE:
      return "MissingShapeError";
    case SFT_BAD_FILE:
      return "BadFileError";
    case SFT_OK:
      break;
  }
  return "SurefootError";
}

[[noreturn]] void raise_own(const char* name, const std::string& message, int64_t index = -1) {
  const nb::object type = nb::module_::import_("surefoot._errors").attr(name);
  const nb::object error = index < 0 ? type(decode(message)) : type(decode(message), index);
  PyErr_SetObject(type.ptr(), error.ptr());
  throw nb::python_error();
}

}  // namespace

void raise_status(sft_status status) {
  raise_own(class_for(status), sft_error_message(), sft_error_index());
}

void raise_invalid(const std::string& message) {
  raise_own(class_for(SFT_INVALID_ARGUMENT), message);
}

void raise_busy(const std::string& message) { raise_own("BusyError", message); }

void raise_type(nb::handle value, const char* name, const std::string& wanted) {
  const nb::object type = value.type().attr("__name__");
  PyErr_Format(PyExc_TypeError, "%s must be %s, not %S", name, wanted.c_str(), type.ptr());
  throw nb::python_error();
}

void raise_failed_conversion(nb::handle value, const char* name, const std::string& wanted) {
  if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw nb::python_error();
  PyErr_Clear();
  raise_type(value, name, wanted);
}

void raise_keyword(nb::handle keyword, const char* known) {
  PyErr_Format(PyExc_TypeError, "unexpected keyword argument %R; %s", keyword.ptr(), known);
  throw nb::python_error();
}

nb::str decode(std::string_view text) {
  PyObject* const decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

}  // namespace surefoot::python
