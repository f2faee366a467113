// Jolt's set-up, for every row that it is a peer of. Only files of this folder can include it.
#pragma once

// Jolt needs this before its other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>

#include <surefoot/level3.hpp>

namespace surefoot::bench {

inline JPH::Vec3 to_jolt(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

/// Registers Jolt's allocator and types, once. Nothing of Jolt's can be made before.
void start_jolt();

/// Builds a level's triangles with Jolt's default settings. Throws `InputError`.
JPH::Ref<JPH::Shape> make_jolt_mesh(const LevelMesh& mesh);

/// A physics system that holds a level as one static body. It calls `start_jolt`.
class JoltWorld {
 public:
  explicit JoltWorld(const LevelMesh& mesh);
  ~JoltWorld();
  JoltWorld(const JoltWorld&) = delete;
  JoltWorld& operator=(const JoltWorld&) = delete;

  JPH::PhysicsSystem& physics();
  JPH::TempAllocator& scratch();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace surefoot::bench
