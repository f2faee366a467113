#include "soak/scene_text.hpp"

#include <utility>

namespace surefoot::app::soak {
namespace {

std::string rotation_text(const Rotation2& turn) {
  return turn.cos == 1 ? "" : text_of(" cos,sin ", Vec2{turn.cos, turn.sin});
}
std::string rotation_text(const Rotation3& q) {
  return q.w == 1 ? "" : text_of(" quaternion (", q.x, ',', q.y, ',', q.z, ',', q.w, ')');
}

std::string shape_text(const CharacterDef2& def) {
  constexpr std::array names = {"box", "circle", "capsule"};
  return text_of(names.at(static_cast<std::size_t>(def.shape)), " size ", def.size, " nudge ",
                 def.nudge);
}
std::string shape_text(const CharacterDef3& def) {
  constexpr std::array names = {"capsule", "box", "ellipsoid"};
  return text_of(names.at(static_cast<std::size_t>(def.shape)), " radius ", def.radius, " height ",
                 def.height);
}

template <int D>
std::string piece_text(const Piece<D>& piece) {
  std::string text = "hull";
  if (piece.planes.size() == std::size_t{2} * D) text = "box";
  if (piece.planes.size() == 2) text = piece.one_sided ? "one-sided face" : "face";
  if (piece.radius > 0) text = text_of("capsule of radius ", piece.radius);
  for (const Vec<D> point : piece.points) text += text_of(' ', point);
  return piece.one_sided ? text_of(text, " front ", piece.planes[0].normal) : text;
}

template <int D>
std::string events_text(const CharacterMove<D>& move) {
  std::string text;
  if (move.landed) text = text_of(" landed ", move.landing_speed);
  for (const auto& [happened, name] : {std::pair{move.jumped, " jumped"},
                                       {move.bumped_head, " bumped_head"},
                                       {move.crushed, " crushed"},
                                       {move.stuck, " stuck"}}) {
    if (happened) text += name;
  }
  for (const Touch<D>& touch : move.touches()) {
    text += text_of(" touch ", touch.body.index, ' ', touch.normal);
  }
  return text;
}

}  // namespace

template <int D>
std::string describe(const Layout<D>& layout) {
  std::string text = text_of("room ", layout.room.min, " to ", layout.room.max, '\n');
  for (std::size_t i = 0; i < layout.props.size(); ++i) {
    const Prop<D>& prop = layout.props[i];
    text += text_of("body ", i, ' ', prop.name, prop.shape.is_convex() ? " (convex) " : " ",
                    describe(prop.pose), prop.synced ? " synced" : "");
    if (const auto& m = prop.motion) {
      text += text_of(" MOVES swing ", m->swing, " period ", m->period, " pause ", m->pause,
                      " tilt ", m->tilt, " spin ", m->spin);
    }
    text += '\n';
    for (const Piece<D>& piece : prop.pieces) text += "    " + piece_text(piece) + '\n';
  }
  return text;
}

template <int D>
std::string describe(const Pose<D>& pose) {
  return text_of("at ", pose.position, rotation_text(pose.rotation));
}

template <int D>
std::string describe(const CharacterDef<D>& def) {
  std::string text = text_of(shape_text(def), " at ", def.position, " up ", def.up, " step ",
                             def.step, " slope ", def.slope, " gravity ", def.gravity);
  const auto add_if_set = [&](const char* name, double value, double usual) {
    if (value != usual) text += text_of(' ', name, ' ', value);
  };
  add_if_set("max_fall_speed", def.max_fall_speed, unlimited);
  add_if_set("acceleration", def.feel.acceleration, unlimited);
  add_if_set("air_control", def.feel.air_control, 1);
  add_if_set("jump_cut", def.feel.jump_cut, 1);
  add_if_set("sine_jump_time", def.feel.sine_jump_time, 0);
  add_if_set("coyote_time", def.feel.coyote_time, 0);
  add_if_set("jump_buffer_time", def.feel.jump_buffer_time, 0);
  if (!def.keep_platform_velocity) text += " keep_platform_velocity false";
  if ((def.mask & character_layer) == 0) text += " passes through characters";
  return text;
}

template <int D>
std::string describe(const Action<D>& action, const CharacterMove<D>& outcome) {
  const CharacterInput<D>& input = action.input;
  std::string text;
  if (action.set_velocity) text += text_of("set_velocity ", *action.set_velocity, ' ');
  if (action.add_velocity) text += text_of("add_velocity ", *action.add_velocity, ' ');
  text += text_of("input ", input.velocity);
  if (input.jump > 0) text += text_of(" jump ", input.jump);
  if (input.jump_height > 0) text += text_of(" jump_height ", input.jump_height);
  if (input.jump_held) text += " jump_held";
  if (input.drop_through) text += " drop_through";
  text += text_of(" -> at ", outcome.position, " velocity ", outcome.velocity);
  text += outcome.grounded
              ? text_of(" ground ", outcome.ground.body.index, ' ', outcome.ground.normal)
              : " air";
  return text + events_text(outcome);
}

template std::string describe(const Layout<2>&);
template std::string describe(const Layout<3>&);
template std::string describe(const Pose2&);
template std::string describe(const Pose3&);
template std::string describe(const CharacterDef2&);
template std::string describe(const CharacterDef3&);
template std::string describe(const Action<2>&, const CharacterMove2&);
template std::string describe(const Action<3>&, const CharacterMove3&);

}  // namespace surefoot::app::soak
