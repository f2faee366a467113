#include "peers/jolt/walkers.hpp"

#include "peers/jolt/world.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

namespace surefoot::bench {
namespace {

// All that is not named here keeps Jolt's default.
JPH::CharacterVirtualSettings settings_like(const CharacterDef3& def) {
  const auto radius = static_cast<float>(def.radius);
  const auto half_height = static_cast<float>(def.height / 2);
  JPH::CharacterVirtualSettings settings;
  settings.mShape = new JPH::CapsuleShape(half_height - radius, radius);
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
  JoltWalkers(const app::Level& level, const app::WalkPlan& plan)
      : world_(level.mesh), gravity_(to_jolt({0, -plan.character.gravity, 0})) {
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

  // The velocity is set as the comment on `ExtendedUpdate` advises, for ground that stands still.
  void move_one(std::size_t index, const CharacterInput3& input, double dt) override {
    const auto seconds = static_cast<float>(dt);
    JPH::CharacterVirtual& character = *characters_[index];
    JPH::Vec3 velocity = to_jolt(input.velocity) + gravity_ * seconds;
    if (character.GetGroundState() != JPH::CharacterBase::EGroundState::OnGround) {
      velocity += JPH::Vec3(0, character.GetLinearVelocity().GetY(), 0);
    }
    character.SetLinearVelocity(velocity);
    character.ExtendedUpdate(seconds, gravity_, stairs_, {}, {}, {}, {}, world_.scratch());
  }

  // Moving inner bodies widen the boxes of Jolt's BVH until its physics step rebuilds it.
  void end_tick() override {
    if (!characters_.front()->GetInnerBodyID().IsInvalid()) world_.physics().OptimizeBroadPhase();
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
  JoltWorld world_;
  JPH::Vec3 gravity_;
  JPH::CharacterVirtual::ExtendedUpdateSettings stairs_;
  std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

}  // namespace

std::unique_ptr<app::Walkers> make_jolt_walkers(const app::Level& level,
                                                const app::WalkPlan& plan) {
  return std::make_unique<JoltWalkers>(level, plan);
}

}  // namespace surefoot::bench
