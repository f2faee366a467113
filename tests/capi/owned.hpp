// Owns what the C API makes, for the length of a test.
#pragma once

#include <gtest/gtest.h>

#include <surefoot/surefoot.h>

#define OK(call) ASSERT_EQ(call, SFT_OK) << sft_error_message()

namespace surefoot::test {

template <class T, void (*Destroy)(T*)>
struct Owned {
  explicit Owned(T* made = nullptr) : pointer(made) {}
  ~Owned() { Destroy(pointer); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;

  operator T*() const { return pointer; }
  // An output pointer for a call that creates a replacement.
  T** out() {
    Destroy(pointer);
    return &pointer;
  }

  T* pointer;
};

using CWorld2 = Owned<sft2_world, sft2_world_destroy>;
using CWorld3 = Owned<sft3_world, sft3_world_destroy>;
using CShape2 = Owned<sft2_shape, sft2_shape_destroy>;
using CShape3 = Owned<sft3_shape, sft3_shape_destroy>;
using CPool = Owned<sft_pool, sft_pool_destroy>;

}  // namespace surefoot::test
