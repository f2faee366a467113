#include "peers/jolt/walkers.hpp"

#include "peers/jolt/world.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

#include <string>

#include "common/errors.hpp"

namespace surefoot::bench {
namespace {

JPH::Quat to_quaternion(const Rotation3& turn) {
  return JPH::Quat(JPH::Vec4(to_jolt({turn.x, turn.y, turn.z}), static_cast<float>(turn.w)));
}

JPH::Ref<JPH::Shape> shape_like(const Prop& prop) {
  if (prop.hull.empty()) return new JPH::BoxShape(to_jolt(prop.half_size));
  JPH::Array<JPH::Vec3> points;
  for (const Vec3& point : prop.hull) points.push_back(to_jolt(point));
  const JPH::Shape::ShapeResult shape = JPH::ConvexHullShapeSettings(points).Create();
  if (shape.HasError()) throw app::InputError(std::string("Jolt: ").append(shape.GetError()));
  return shape.Get();
}

// All that is not named here keeps Jolt's default.
JPH::CharacterVirtualSettings settings_like(const CharacterDef3& def) {
  const auto radius = static_cast<float>(def.radius);
  const auto half_height = static_cast<float>(def.height / 2);
  JPH::CharacterVirtualSettings settings;
  if (def.shape == CharacterShape3::box) {
    settings.mShape = new JPH::BoxShape(JPH::Vec3(radius, half_height, radius));
  } else {
    settings.mShape = new JPH::CapsuleShape(half_height - radius, radius);
  }
  settings.mShapeOffset = {0, half_height, 0};
  settings.mMaxSlopeAngle = JPH::DegreesToRadians(static_cast<float>(def.slope));
  settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
  // Only the lower cap can stand on something.
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
  if (def.layers != 0) settings.mInnerBodyShape = settings.mShape;
  return settings;
}

class JoltWalkers final : public app::Walkers {
 public:
  JoltWalkers(const app::Level& level, const app::WalkPlan& plan, std::span<const Prop> props)
      : world_(level.mesh), gravity_(to_jolt({0, -plan.character.gravity, 0})), dt_(plan.dt) {
    for (const Prop& prop : props) add(prop);
    world_.physics().OptimizeBroadPhase();
    stairs_.mWalkStairsStepUp = to_jolt({0, plan.character.step, 0});
    stairs_.mStickToFloorStepDown = -stairs_.mWalkStairsStepUp;
    JPH::CharacterVirtualSettings settings = settings_like(plan.character);
    for (const Vec3& start : plan.starts) {
      settings.mID = JPH::CharacterID::sNextCharacterID();
      characters_.emplace_back(new JPH::CharacterVirtual(
          &settings, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), &world_.physics()));
      teleport(characters_.size() - 1, start);
    }
    end_tick();
  }

  void move(std::span<const CharacterInput3> inputs, double dt) override {
    for (std::size_t i = 0; i < characters_.size(); ++i) move_one(i, inputs[i], dt);
  }

  // The velocity is set as the comment on `ExtendedUpdate` advises.
  void move_one(std::size_t index, const CharacterInput3& input, double dt) override {
    const auto seconds = static_cast<float>(dt);
    JPH::CharacterVirtual& character = *characters_[index];
    JPH::Vec3 velocity = to_jolt(input.velocity) + gravity_ * seconds;
    if (character.GetGroundState() != JPH::CharacterBase::EGroundState::OnGround) {
      velocity += JPH::Vec3(0, character.GetLinearVelocity().GetY(), 0);
    } else if (!platforms_.empty()) {
      character.UpdateGroundVelocity();
      velocity += character.GetGroundVelocity();
    }
    character.SetLinearVelocity(velocity);
    character.ExtendedUpdate(seconds, gravity_, stairs_, {}, {}, {}, {}, world_.scratch());
  }

  // Does the part of Jolt's physics step that matters here. Platforms reach their poses, and get
  // the velocities of the next tick. The BVH is rebuilt, since moving bodies widen its boxes.
  void end_tick() override {
    JPH::BodyInterface& bodies = world_.physics().GetBodyInterface();
    for (const auto& [id, prop] : platforms_) {
      const Pose3 now = prop->pose_at(seconds_), next = prop->pose_at(seconds_ + dt_);
      bodies.SetPositionAndRotation(id, to_jolt(now.position), to_quaternion(now.rotation),
                                    JPH::EActivation::DontActivate);
      bodies.MoveKinematic(id, to_jolt(next.position), to_quaternion(next.rotation),
                           static_cast<float>(dt_));
    }
    seconds_ += dt_;
    if (!platforms_.empty() || !characters_.front()->GetInnerBodyID().IsInvalid())
      world_.physics().OptimizeBroadPhase();
  }

  [[nodiscard]] CharacterState3 state(std::size_t index) const override {
    const JPH::CharacterVirtual& character = *characters_[index];
    return {.position = from_jolt(character.GetPosition()), .grounded = character.IsSupported()};
  }

  void teleport(std::size_t index, Vec3 position) override {
    JPH::CharacterVirtual& character = *characters_[index];
    character.SetPosition(to_jolt(position));
    character.SetLinearVelocity(JPH::Vec3::sZero());
    character.RefreshContacts({}, {}, {}, {}, world_.scratch());
  }

 private:
  void add(const Prop& prop) {
    const JPH::BodyCreationSettings body(
        shape_like(prop), to_jolt(prop.pose.position), to_quaternion(prop.pose.rotation),
        prop.moves() ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static, 0);
    const JPH::BodyID id =
        world_.physics().GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    if (prop.moves()) platforms_.emplace_back(id, &prop);
  }

  JoltWorld world_;
  JPH::Vec3 gravity_;
  double dt_, seconds_ = 0;
  std::vector<std::pair<JPH::BodyID, const Prop*>> platforms_;
  JPH::CharacterVirtual::ExtendedUpdateSettings stairs_;
  std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

}  // namespace

std::unique_ptr<app::Walkers> make_jolt_walkers(const app::Level& level, const app::WalkPlan& plan,
                                                std::span<const Prop> props) {
  return std::make_unique<JoltWalkers>(level, plan, props);
}

}  // namespace surefoot::bench
