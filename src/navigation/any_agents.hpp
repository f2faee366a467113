// What a world and its snapshots need of its agents. The calls are virtual so that a program that
// uses no navigation links none of its code.
#pragma once

#include <memory>

#include "base/bytes.hpp"

namespace surefoot::detail {

class AnyAgents {
 public:
  // Null is fine.
  struct Deleter {
    void operator()(AnyAgents* agents) const {
      if (agents != nullptr) agents->destroy_self();
    }
  };

  // Makes `other`, which may be null, a copy.
  virtual void copy_to(AnyAgents*& other) const = 0;
  // Empty means no mesh and no agents, which is the same as null.
  virtual void clear() = 0;
  virtual bool is_empty() const = 0;
  virtual void write(ByteWriter& out) const = 0;
  // New agents, whatever these hold, for a world with at most this many slots for bodies. They are
  // of use only if `in` has no error.
  virtual AnyAgents* read(ByteReader& in, std::size_t slots) const = 0;

 protected:
  ~AnyAgents() = default;
  virtual void destroy_self() = 0;
};

using OwnedAgents = std::unique_ptr<AnyAgents, AnyAgents::Deleter>;

}  // namespace surefoot::detail
