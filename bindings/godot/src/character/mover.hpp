// Keeps a character of the core and its node together: in place, in shape and in settings.
#pragma once

#include "character/node_settings.hpp"
#include "character/shape_watch.hpp"
#include "space/space.hpp"

namespace surefoot::godot {

template <int D>
class Mover {
 public:
  // All that a snapshot keeps of it.
  struct Link {
    CharacterId id = {};  // Null until it is in the world.
    NodeSettings<D> node_settings = {};
    CharacterDef<D> def = {};
    double floor_cosine = 0;  // Of `def.slope`.
    Outline<D> outline = {};
    bool waits_for_room = false;  // The node's shape has grown, and `outline` has not.
    // The node's and the character's positions when they last agreed, and the second less the
    // first.
    Vector<D> origin = {};
    Vec<D> position = {}, offset = {};
    Vector<D> local_origin = {};  // `origin` relative to the node's parent.
    bool was_put = false;         // The game has put it elsewhere since its last move.
    // Simulated bodies that have crushed it. They do not block it until it is out of them.
    std::vector<ObjectId> escaping = {};
  };

  explicit Mover(gd::CharacterBody<D> character) : node(character), node_id_(character.id()) {}

  CharacterDef<D>& edit_settings() {
    are_settings_edited_ = true;
    return settings_;
  }
  void update_default_shape() { default_shape_.update(node, settings_); }
  Outline<D> outline(const NodeSettings<D>& read, Resources<D>& resources) const;

  // Takes over the node's settings and position. False after an error, which is logged.
  bool refresh(Driver driver);

  // These change only the core's character; `place_node` then brings the node there.
  std::optional<CharacterMove<D>> move(const CharacterInput<D>& input, double dt);
  // Lowers it onto a floor within `depth`, if there is one, and returns the new state.
  std::optional<CharacterState<D>> snap_to_floor(double depth);
  void shift(Vec<D> by);
  void place_node(Vec<D> position);

  CharacterState<D> state() const { return *space->world.state(link.id); }
  Box<D> bounds() const;
  // Half its width.
  double radius() const;
  void set_solid(bool is_solid) const;
  // Whether it is a simulated body that is less than twice as long as the character is high.
  bool is_prop(BodyId body) const;

  const gd::CharacterBody<D> node;
  std::shared_ptr<Space<D>>
      space;  // Kept outside the tree, so that reparenting does not rebuild it.
  Link link;
  ShapeWatch<D> shapes;

 private:
  bool apply_settings(const NodeSettings<D>& read);
  bool follow_node(const Transform<D>& transform, bool is_reshaped);
  Result<CharacterMove<D>> move_past_props(const CharacterInput<D>& input, double dt);
  Status put(Vec<D> position);
  std::vector<ObjectId> simulated_bodies_inside() const;

  ObjectId node_id_;
  bool are_settings_edited_ = true;
  bool is_unmoved_by_parent_ = false;  // Then its local position is quicker to set, and exact.
  CharacterDef<D> settings_ = default_settings<D>();
  DefaultShape<D> default_shape_;
  std::string last_warning_;
};

}  // namespace surefoot::godot
