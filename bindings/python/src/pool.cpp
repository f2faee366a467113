// Thread pools. A forked process has none of a pool's threads, so it neither uses nor joins them.
#include "pool.hpp"

#include <unistd.h>

#include "call.hpp"
#include "methods.hpp"
#include "module.hpp"
#include "values.hpp"

namespace surefoot::python {
namespace {

struct PoolDeleter {
  pid_t process = getpid();

  void operator()(sft_pool* pool) const {
    if (process == getpid()) sft_pool_destroy(pool);
  }
};

}  // namespace

sft_pool* pool_of(nb::handle pool) {
  if (pool.is_none()) return nullptr;
  const std::shared_ptr<void>& pointer = object_of<sft_pool>(pool, "pool").pointer;
  const bool is_ours = std::get_deleter<PoolDeleter>(pointer)->process == getpid();
  return is_ours ? static_cast<sft_pool*>(pointer.get()) : nullptr;
}

void bind_pool() {
  add_method(
      class_of<sft_pool>(), "__init__", "def __init__(self, threads: int = 0) -> None",
      "`threads` includes the calling thread; 0 means one for each core.",
      [](Handle<sft_pool>* self, uint32_t threads) {
        new (self) Handle<sft_pool>{{{}, {sft_pool_create(threads), PoolDeleter()}}};
      },
      nb::arg("threads") = 0);
}

}  // namespace surefoot::python
