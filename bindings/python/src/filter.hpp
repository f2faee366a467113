// A query's filter, from its keywords.
#pragma once

#include "call.hpp"

namespace surefoot::python {

class Filter {
 public:
  Filter(Call& call, const nb::kwargs& keywords);
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;

  [[nodiscard]] const sft_filter* data() const { return &filter_; }

 private:
  static bool accept(void* context, sft_id body, uint64_t user_data);

  Call& call_;
  nb::object accept_;
  sft_filter filter_ = sft_default_filter();
};

}  // namespace surefoot::python
