// All of the core's memory comes from the game's allocator, and goes back to it.
#include <gtest/gtest.h>

#include <algorithm>
#include <latch>
#include <map>
#include <mutex>
#include <vector>

#include "same_bits/scenes.hpp"
#include "support/heap_calls.hpp"

namespace surefoot::test {
namespace {

// A game's allocator that knows each of its blocks.
class TrackingAllocator {
 public:
  Allocator allocator() {
    return {[this](std::size_t size, std::size_t alignment) { return lend(size, alignment); },
            [this](void* memory, std::size_t size, std::size_t alignment) {
              take_back(memory, size, alignment);
            }};
  }

  std::map<void*, std::pair<std::size_t, std::size_t>> lent;
  long loans = 0, wrong_returns = 0;

 private:
  void* lend(std::size_t size, std::size_t alignment) {
    const std::lock_guard lock(mutex_);
    heap_is_excused = true;
    void* memory = ::operator new(size, std::align_val_t{alignment});
    lent[memory] = {size, alignment};
    heap_is_excused = false;
    ++loans;
    return memory;
  }

  void take_back(void* memory, std::size_t size, std::size_t alignment) {
    const std::lock_guard lock(mutex_);
    const auto loan = lent.extract(memory);
    if (loan.empty() || loan.mapped() != std::pair(size, alignment)) ++wrong_returns;
    ::operator delete(memory, std::align_val_t{alignment});
  }

  std::mutex mutex_;
};

// Now and then it also saves, restores, stores and loads the world.
class Rewinder final : public same_bits::Director {
 public:
  void direct(World<2>& world, int ticks, const Callback<void(int)>& step) override {
    play_and_rewind(world, ticks, step);
  }
  void direct(World<3>& world, int ticks, const Callback<void(int)>& step) override {
    play_and_rewind(world, ticks, step);
  }

 private:
  template <int D>
  void play_and_rewind(World<D>& world, int ticks, const Callback<void(int)>& step) {
    Snapshot<D> snapshot;
    for (int tick = 0; tick < ticks; ++tick) {
      if (tick % 16 == 8) {
        world.save(snapshot);
        step(tick);
        same_bits::must(world.restore(snapshot));
        const std::size_t size = std::min(world.store(bytes_), bytes_.size());
        same_bits::must(world.load(std::span(bytes_).first(size)));
      }
      step(tick);
    }
  }

  std::vector<std::byte> bytes_ = std::vector<std::byte>(std::size_t{4} << 20);
};

TEST(Allocator, GivesAllMemoryOfEveryFeatureAndGetsItBack) {
  if (!heap_calls_are_counted) GTEST_SKIP() << "this C library's heap cannot be watched";
  TrackingAllocator ledger;
  Rewinder director;
  ASSERT_TRUE(set_allocator(ledger.allocator()));
  {
    const ThreadPool pool(3);  // The system's own memory for threads is not the core's.
    director.executor = pool;
    // The address sanitizer takes some on each thread as it starts, so all must have started.
    std::latch started(pool.threads());
    director.executor(pool.threads(), [&](std::size_t /*job*/) { started.arrive_and_wait(); });
    const std::size_t of_the_pool = ledger.lent.size();
    for (const same_bits::NamedScene& scene : same_bits::all_scenes) {
      const long calls = heap_calls, loans = ledger.loans;
      scene.play(director);
      const long strays = heap_calls - calls;
      EXPECT_EQ(strays, 0) << scene.name;
      EXPECT_GT(ledger.loans, loans) << scene.name;
      EXPECT_EQ(ledger.lent.size(), of_the_pool) << scene.name;
    }
  }
  EXPECT_TRUE(ledger.lent.empty());
  EXPECT_EQ(ledger.wrong_returns, 0);
  EXPECT_TRUE(set_allocator({}));
}

TEST(Allocator, MemoryFromElsewhereWouldBeSeen) {
  if (!heap_calls_are_counted) GTEST_SKIP() << "this C library's heap cannot be watched";
  const auto calls_of = [](const auto& work) {
    const long before = heap_calls;
    work();
    return heap_calls - before;
  };
  void* volatile block = nullptr;
  EXPECT_EQ(calls_of([&] { block = std::malloc(8); }), 1);
  std::free(block);
  EXPECT_EQ(calls_of([&] { block = ::operator new(8); }), 1);
  ::operator delete(block);
  EXPECT_GT(calls_of([] { World3().add(Sphere{}); }), 0);
}

}  // namespace
}  // namespace surefoot::test
