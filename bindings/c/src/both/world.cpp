// Worlds, bodies and events.
#include "dimensions.hpp"

namespace {

SFT(body_def) c_body_def(const BodyDef<dims>& def) {
  return {to_c(def.pose),  def.user_data,     def.layers,       def.trigger, def.events.contacts,
          def.events.mask, def.events.margin, def.events.units, {}};
}

}  // namespace

CWorld* SFT(world_create)() { return new CWorld; }
void SFT(world_destroy)(CWorld* world) { delete world; }

SFT(body_def) SFT(default_body)() { return c_body_def({}); }

sft_status SFT(add)(CWorld* world, const CShape* shape, const SFT(body_def) * def, sft_id* body) {
  if (!non_null(world, shape)) return null_argument();
  return return_id(world->add(*shape, body_def_of<dims>(def)), body);
}

sft_status SFT(remove)(CWorld* world, sft_id body) {
  if (!non_null(world)) return null_argument();
  return status_of(world->remove(from_c_id(body)));
}

sft_status SFT(move_body)(CWorld* world, sft_id body, CPose pose, double dt) {
  if (!non_null(world)) return null_argument();
  return status_of(world->move_body(from_c_id(body), from_c(pose), dt));
}

sft_status SFT(move_bodies)(CWorld* world, const sft_id* bodies, const CPose* poses, size_t count,
                            double dt) {
  if (!non_null(world) || !list_is_valid(bodies, count) || !list_is_valid(poses, count))
    return null_argument();
  std::vector<Pose<dims>> converted(count);
  for (size_t i = 0; i < count; ++i) converted[i] = from_c(poses[i]);
  return status_of(world->move_bodies(as_list<const BodyId>(bodies, count), converted, dt));
}

sft_status SFT(teleport_body)(CWorld* world, sft_id body, CPose pose) {
  if (!non_null(world)) return null_argument();
  return status_of(world->teleport_body(from_c_id(body), from_c(pose)));
}

sft_status SFT(set_shape)(CWorld* world, sft_id body, const CShape* shape) {
  if (!non_null(world, shape)) return null_argument();
  return status_of(world->set_shape(from_c_id(body), *shape));
}

sft_status SFT(set_layers)(CWorld* world, sft_id body, uint32_t layers) {
  if (!non_null(world)) return null_argument();
  return status_of(world->set_layers(from_c_id(body), layers));
}

sft_status SFT(set_user_data)(CWorld* world, sft_id body, uint64_t user_data) {
  if (!non_null(world)) return null_argument();
  return status_of(world->set_user_data(from_c_id(body), user_data));
}

sft_status SFT(set_events)(CWorld* world, sft_id body, bool contacts, uint32_t event_mask,
                           double contact_margin) {
  if (!non_null(world)) return null_argument();
  const auto info = world->body_info(from_c_id(body));
  if (!info) return status_of(info);
  return status_of(world->set_events(from_c_id(body),
                                     {contacts, event_mask, contact_margin, info->events.units}));
}

sft_status SFT(set_event_units)(CWorld* world, sft_id body, bool event_units) {
  if (!non_null(world)) return null_argument();
  const auto info = world->body_info(from_c_id(body));
  if (!info) return status_of(info);
  EventOptions options = info->events;
  options.units = event_units;
  return status_of(world->set_events(from_c_id(body), options));
}

bool SFT(contains)(const CWorld* world, sft_id body) {
  return non_null(world) && world->contains(from_c_id(body));
}

sft_status SFT(get_body)(const CWorld* world, sft_id body, SFT(body_def) * def) {
  if (!non_null(world, def)) return null_argument();
  const auto info = world->body_info(from_c_id(body));
  if (info) *def = c_body_def(*info);
  return status_of(info);
}

size_t SFT(body_count)(const CWorld* world) { return non_null(world) ? world->body_count() : 0; }

sft_status SFT(collect_events)(CWorld* world, sft_events* events) {
  if (!non_null(world, events)) return null_argument();
  const Events found = world->collect_events();
  world->events.clear();
  for (const Event& event : found) {
    world->events.push_back({to_c_id(event.watcher),
                             to_c_id(event.other),
                             event.watcher_data,
                             event.other_data,
                             event.kind == EventKind::enter,
                             event.trigger,
                             {}});
  }
  *events = {world->events.data(), found.size(), found.complete, {}};
  return SFT_OK;
}
