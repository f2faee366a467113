// Worlds, bodies and events.
#include "dimensions.hpp"

namespace {

SFT(body_def) c_body_def(const BodyDef<dims>& def) {
  return {to_c(def.pose),      def.user_data,   def.layers,        def.trigger,
          def.events.contacts, def.events.mask, def.events.margin, {}};
}

}  // namespace

CWorld* SFT(world_create)() { return new CWorld; }
void SFT(world_destroy)(CWorld* world) { delete world; }

SFT(body_def) SFT(default_body)() { return c_body_def({}); }

sft_status SFT(add)(CWorld* world, const CShape* shape, const SFT(body_def) * def, sft_id* body) {
  if (!given(world, shape)) return null_argument();
  return give_id(world->add(*shape, body_def_of<dims>(def)), body);
}

sft_status SFT(remove)(CWorld* world, sft_id body) {
  if (!given(world)) return null_argument();
  return status_of(world->remove(named(body)));
}

sft_status SFT(move_body)(CWorld* world, sft_id body, CPose pose, double dt) {
  if (!given(world)) return null_argument();
  return status_of(world->move_body(named(body), from_c(pose), dt));
}

sft_status SFT(teleport_body)(CWorld* world, sft_id body, CPose pose) {
  if (!given(world)) return null_argument();
  return status_of(world->teleport_body(named(body), from_c(pose)));
}

sft_status SFT(set_shape)(CWorld* world, sft_id body, const CShape* shape) {
  if (!given(world, shape)) return null_argument();
  return status_of(world->set_shape(named(body), *shape));
}

sft_status SFT(set_layers)(CWorld* world, sft_id body, uint32_t layers) {
  if (!given(world)) return null_argument();
  return status_of(world->set_layers(named(body), layers));
}

sft_status SFT(set_user_data)(CWorld* world, sft_id body, uint64_t user_data) {
  if (!given(world)) return null_argument();
  return status_of(world->set_user_data(named(body), user_data));
}

sft_status SFT(set_events)(CWorld* world, sft_id body, bool contacts, uint32_t event_mask,
                           double contact_margin) {
  if (!given(world)) return null_argument();
  return status_of(world->set_events(named(body), {contacts, event_mask, contact_margin}));
}

bool SFT(contains)(const CWorld* world, sft_id body) {
  return given(world) && world->contains(named(body));
}

sft_status SFT(get_body)(const CWorld* world, sft_id body, SFT(body_def) * def) {
  if (!given(world, def)) return null_argument();
  const auto info = world->body_info(named(body));
  if (info) *def = c_body_def(*info);
  return status_of(info);
}

size_t SFT(body_count)(const CWorld* world) { return given(world) ? world->body_count() : 0; }

sft_status SFT(collect_events)(CWorld* world, sft_events* events) {
  if (!given(world, events)) return null_argument();
  const Events found = world->collect_events();
  world->events.clear();
  for (const Event& event : found) {
    world->events.push_back({id_of(event.watcher),
                             id_of(event.other),
                             event.watcher_data,
                             event.other_data,
                             event.kind == EventKind::enter,
                             event.trigger,
                             {}});
  }
  *events = {world->events.data(), found.size(), found.complete, {}};
  return SFT_OK;
}
