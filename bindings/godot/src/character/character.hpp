// SurefootCharacter2D and SurefootCharacter3D. Each extends Godot's CharacterBody, so areas, rays
// and `is` see it as one, and hides the methods that move it or report on the move.
#pragma once

#include "character/base_class.hpp"
#include "character/collision_class.hpp"

namespace surefoot::godot {

// What happened in a move, beyond its contacts.
struct MoveEvents {
  bool jumped = false, landed = false, stuck = false, crushed = false;
  double landing_speed = 0, eye_offset = 0;
};

template <int D>
class Character final : public Member<D> {
 public:
  static constexpr const char* class_name = D == 2 ? "SurefootCharacter2D" : "SurefootCharacter3D";
  using Base = gd::CharacterBody<D>;

  explicit Character(Base character) : Member<D>(character), node(character), mover_(character) {}
  ~Character() override { leave(); }

  void notify(std::int64_t what);
  Packed<String> configuration_warnings();

  // Each returns whether the character met anything.
  bool move_and_slide(double dt);
  bool move_by_input(double dt);
  void apply_floor_snap();

  const Contacts<D>& contacts();
  const MoveEvents& events() const { return outcome_.events; }
  CollisionRef<D> slide_collision(std::int64_t index);
  Vec3 platform_angular_velocity() const;
  void read_exceptions();

  Packed<std::byte> packed_state();
  void set_packed_state(const Packed<std::byte>& bytes);

  CharacterDef<D>& edit_settings() { return mover_.edit_settings(); }

  const Base node;
  CharacterInput<D> input;

 private:
  struct Outcome {
    MoveEvents events;
    Vector<D> velocity = {};  // What it left in the node.
    Contacts<D> contacts;
  };

  struct Saved {
    typename Mover<D>::Link link;
    Outcome outcome;
    CharacterInput<D> input;
    Transform<D> transform;
    Vector<D> velocity;
  };

  void refresh() override;
  std::optional<Box<D>> reach() const override;
  std::vector<BodyId> bodies() const override;
  void set_solid(bool is_solid) override { mover_.set_solid(is_solid); }
  std::any save() const override;
  void restore(const std::any& saved) override;

  void join();
  void leave();
  bool begin_move(Driver driver, double dt);
  bool begin_change();
  void end_move(const CharacterMove<D>& move, Vec<D> velocity, double dt);
  void assist();
  Footprint footprint() const;

  bool has_joined_ = false;
  bool moves_itself_ = false;  // One of our moves has been called, so Godot's is not in use.
  bool is_assisting_ = false;
  bool has_failed_ = false;  // The last refresh did.
  bool shown_floor_ = false;
  int floor_attempts_ = 0;  // Left for `show_floor_to_godot` since the floor last changed.
  Mover<D> mover_;
  Outcome outcome_;
  StairAssist<D> assist_;
};

template <int D>
void register_character();

}  // namespace surefoot::godot
