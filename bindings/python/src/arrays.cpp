#include "arrays.hpp"

namespace surefoot::python {

nb::object array_helper(const char* name) {
  static nb::handle module;
  if (!module) module = nb::module_::import_("surefoot._arrays").release();
  return module.attr(name);
}

void Bytes::Release::operator()(Py_buffer* view) const {
  PyBuffer_Release(view);
  delete view;
}

Bytes::Bytes(nb::handle value, const char* name)
    : Bytes(value, name, nb::isinstance<nb::bytes>(value) ? Access::in_place : Access::copy) {}

Bytes::Bytes(nb::handle value, const char* name, Access access) {
  auto view = std::make_unique<Py_buffer>();
  const int flags = PyBUF_ND | (access == Access::write ? PyBUF_WRITABLE : 0);
  if (PyObject_GetBuffer(value.ptr(), view.get(), flags) != 0) {
    raise_failed_conversion(value, name, "bytes");
  }
  view_.reset(view.release());
  data_ = view_->buf;
  size_ = static_cast<size_t>(view_->len);
  if (access != Access::copy) return;
  copy_.assign(static_cast<const char*>(data_), static_cast<const char*>(data_) + size_);
  data_ = copy_.data();
}

void check_count(const char* name, size_t actual, size_t wanted) {
  if (wanted == any_count || actual == wanted) return;
  raise_invalid(name + (" must have " + std::to_string(wanted)) + " elements, not " +
                std::to_string(actual));
}

Ids::Ids(nb::handle value, const char* name) {
  if (!nb::isinstance<nb::iterable>(value)) {
    push_back(from_python<sft_id>(value, name));
  } else if (PyObject_CheckBuffer(value.ptr()) != 0) {
    const List<sft_id> array(value, name, Access::in_place);
    assign(array.data(), array.data() + array.size());
  } else {
    for (const nb::handle id : value) push_back(from_python<sft_id>(id, name));
  }
}

}  // namespace surefoot::python
