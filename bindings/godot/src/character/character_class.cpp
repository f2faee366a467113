// The characters' methods, properties and help. What is not Godot's own begins with `surefoot_`,
// since GDScript rejects a script that declares a name of its base class, such as `gravity`.
#include <cmath>

#include <character_fields.hpp>

#include "character/character.hpp"

namespace surefoot::godot {
namespace {

template <int D>
void add_flags(ClassBuilder<Character<D>>& builder) {
  using T = Character<D>;
  for (const auto& [name, flag] :
       {std::pair("floor", &Contacts<D>::on_floor), std::pair("wall", &Contacts<D>::on_wall),
        std::pair("ceiling", &Contacts<D>::on_ceiling)}) {
    const std::string method = std::string("is_on_") + name;
    const std::string help = std::string("Whether the last move ended against a ") + name;
    builder.method(
        method, [member = flag](T& self) { return self.contacts().*member; }, {}, help + ".");
    builder.method(
        method + "_only",
        [member = flag](T& self) {
          const Contacts<D>& now = self.contacts();
          return now.*member && now.on_floor + now.on_wall + now.on_ceiling == 1;
        },
        {}, help + " and nothing else.");
  }
}

template <int D>
void add_reports(ClassBuilder<Character<D>>& builder) {
  using T = Character<D>;
  const auto add_vector = [&](const char* name, Vec<D> Contacts<D>::* member, const char* help) {
    builder.method(name, [=](T& self) -> Vector<D> { return self.contacts().*member; }, {}, help);
  };
  add_vector("get_floor_normal", &Contacts<D>::floor_normal, "The normal of the floor, or zero.");
  add_vector("get_wall_normal", &Contacts<D>::wall_normal,
             "The normal of the wall, or zero. A stair that was climbed is no wall.");
  add_vector("get_platform_velocity", &Contacts<D>::platform_velocity, "The floor's velocity.");
  add_vector("get_position_delta", &Contacts<D>::travel, "How far the last move went.");
  add_vector("get_last_motion", &Contacts<D>::travel, "The same as [method get_position_delta].");
  add_vector("get_real_velocity", &Contacts<D>::real_velocity,
             "The velocity at which the last move really went.");
  builder.method(
      "get_floor_angle",
      [](T& self, Vector<D> up) {
        return std::acos(std::clamp(dot(self.contacts().floor_normal, Vec<D>(up)), -1.0, 1.0));
      },
      {{"up_direction", Vector<D>(-default_down<D>)}}, "The floor's slope, in radians.");
  if constexpr (D == 3) {
    builder.method(
        "get_platform_angular_velocity",
        [](T& self) -> Vector<3> { return self.platform_angular_velocity(); }, {},
        "How fast the floor turns, in radians a second.");
  }
  builder.method(
      "get_slide_collision_count",
      [](T& self) -> std::int64_t { return std::ssize(self.contacts().all()); }, {},
      "How many surfaces the last move met.");
  builder.method("get_slide_collision", &T::slide_collision, {{"slide_idx"}},
                 "One of the surfaces that the last move met.");
  builder.method(
      "get_last_slide_collision",
      [](T& self) {
        const std::int64_t count = std::ssize(self.contacts().all());
        return count > 0 ? self.slide_collision(count - 1) : CollisionRef<D>();
      },
      {}, "The last surface that the last move met, or null.");
}

template <int D>
void add_stock_calls(ClassBuilder<Character<D>>& builder) {
  using T = Character<D>;
  builder.method(
      "move_and_slide", [](T& self) { return self.move_and_slide(current_delta(self.node)); }, {},
      "Moves the character at its velocity, up and down stairs too. Returns whether it "
      "met anything.");
  builder.method("apply_floor_snap", &T::apply_floor_snap, {},
                 "Lowers the character onto a floor within its floor_snap_length.");
  const auto add_exception_call = [&](const char* name, auto change, const char* help) {
    builder.method(
        name,
        [=](T& self, const Variant& body) {
          if (!is_main_thread(self.node)) return;
          (self.node.*change)(object_in(body).as<gd::Node>());
          self.read_exceptions();
        },
        {{"body"}}, help);
  };
  add_exception_call("add_collision_exception_with", &T::Base::add_collision_exception_with,
                     "Lets the character and [param body] pass through each other.");
  add_exception_call("remove_collision_exception_with", &T::Base::remove_collision_exception_with,
                     "Lets them block each other again.");
}

template <int D>
void add_own_calls(ClassBuilder<Character<D>>& builder) {
  using T = Character<D>;

  builder.method("surefoot_move_and_slide", &T::move_and_slide, {{"delta"}},
                 "[method move_and_slide] for a given time, as a replay after a rollback needs.");
  builder.method("surefoot_move", &T::move_by_input, {{"delta"}},
                 "Moves the character by its input, with its own gravity and feel, and then clears "
                 "the input's jump and drop_through. A velocity that the script has set since the "
                 "last move is a launch or a knockback. Returns whether it met anything.");
  const auto add_result = [&](const char* name, auto member, const char* help) {
    builder.method(name, [=](T& self) { return self.events().*member; }, {}, help);
  };
  add_result("surefoot_has_jumped", &MoveEvents::jumped,
             "Whether the last [method surefoot_move] began a jump.");
  add_result("surefoot_has_landed", &MoveEvents::landed, "Whether the last move landed.");
  add_result("surefoot_is_stuck", &MoveEvents::stuck,
             "Whether it is inside the level, with no way out.");
  add_result("surefoot_is_crushed", &MoveEvents::crushed,
             "Whether a moving body presses it against something that does not give way.");
  add_result("surefoot_get_landing_speed", &MoveEvents::landing_speed,
             "Its downward speed when it landed in the last move.");
  add_result("surefoot_get_eye_offset", &MoveEvents::eye_offset,
             "Add this to the camera's height for a smooth view on stairs; see "
             "[member surefoot_feel_eye_smoothing_time].");
  builder.method("surefoot_get_state", &T::packed_state, {},
                 "Its exact state in about 70 bytes, for a server to send to a client.");
  builder.method(
      "surefoot_set_state", &T::set_packed_state, {{"state"}},
      "Puts back what [method surefoot_get_state] returned, in a copy of the same scene.");
}

template <int D>
void add_properties(ClassBuilder<Character<D>>& builder) {
  using T = Character<D>;
  builder.record.add_group("Surefoot", "surefoot_", false);
  visit_settings<T, D>(FieldAdder(builder, "surefoot_"));
  builder.record.add_group("Feel", "surefoot_feel_", true);
  visit_feel<T, D>(FieldAdder(builder, "surefoot_feel_"));
  builder.record.add_group("Input", "surefoot_input_", true);
  visit_input<T, D>(FieldAdder(builder, "surefoot_input_"));
  visit_move_modes([&](const char* name, MoveMode mode, const char* help) {
    builder.record.add_constant("SurefootMode", name, static_cast<std::int64_t>(mode), help);
  });
}

}  // namespace

template <int D>
void register_character() {
  register_collision<D>();
  ClassBuilder<Character<D>> builder(
      "A character body that climbs stairs, and does not tunnel or jitter.\n"
      "Call [method move_and_slide] as usual, or set the input and call [method surefoot_move]. It "
      "takes its shape from its collision shape, and its slope from floor_max_angle. A script "
      "should extend this class, so that its calls reach these methods.");
  add_stock_calls(builder);
  add_flags(builder);
  add_reports(builder);
  add_own_calls(builder);
  add_properties(builder);
}

template void register_character<2>();
template void register_character<3>();

}  // namespace surefoot::godot
