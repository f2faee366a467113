#include "peers/jolt/world.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/RegisterTypes.h>

#include <string>
#include <utility>

#include "common/errors.hpp"
#include "workloads/mesh_build.hpp"

namespace surefoot::bench {
namespace {

constexpr JPH::uint max_bodies = 4096;
constexpr JPH::uint scratch_bytes = 16 << 20;

}  // namespace

void start_jolt() {
  if (JPH::Factory::sInstance != nullptr) return;
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory;
  JPH::RegisterTypes();
}

JPH::Ref<JPH::Shape> make_jolt_mesh(const LevelMesh& mesh) {
  start_jolt();
  JPH::VertexList vertices;
  vertices.reserve(mesh.vertices.size());
  for (const Vec3& vertex : mesh.vertices) to_jolt(vertex).StoreFloat3(&vertices.emplace_back());
  JPH::IndexedTriangleList triangles;
  triangles.reserve(mesh.triangles.size());
  for (const auto& [a, b, c] : mesh.triangles) triangles.emplace_back(a, b, c, 0);
  const JPH::MeshShapeSettings settings(std::move(vertices), std::move(triangles));
  const JPH::Shape::ShapeResult shape = settings.Create();
  if (shape.HasError()) throw app::InputError(std::string("Jolt: ").append(shape.GetError()));
  return shape.Get();
}

BuildCost build_with_jolt(const LevelMesh& mesh) {
  const double start = thread_seconds();
  const JPH::Ref<JPH::Shape> shape = make_jolt_mesh(mesh);
  return {thread_seconds() - start, static_cast<double>(shape->GetStats().mSizeBytes)};
}

struct JoltWorld::Parts {
  // The cheapest set-up for Jolt: all is in one layer, and the default filters let everything meet.
  class OneLayer final : public JPH::BroadPhaseLayerInterface {
   public:
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override {
      return JPH::BroadPhaseLayer(0);
    }
  };

  OneLayer layers;
  JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
  JPH::ObjectLayerPairFilter pair_filter;
  JPH::TempAllocatorImpl scratch{scratch_bytes};
  JPH::PhysicsSystem physics;
};

JoltWorld::JoltWorld(const LevelMesh& mesh) {
  const JPH::Ref<JPH::Shape> shape = make_jolt_mesh(mesh);
  parts_ = std::make_unique<Parts>();
  physics().Init(max_bodies, 0, max_bodies, max_bodies, parts_->layers, parts_->broad_filter,
                 parts_->pair_filter);
  const JPH::BodyCreationSettings body(shape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Static, 0);
  physics().GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::DontActivate);
  physics().OptimizeBroadPhase();
}

JoltWorld::~JoltWorld() = default;

JPH::PhysicsSystem& JoltWorld::physics() { return parts_->physics; }

JPH::TempAllocator& JoltWorld::scratch() { return parts_->scratch; }

}  // namespace surefoot::bench
