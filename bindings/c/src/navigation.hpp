// The conversions that the calls on navigation meshes and on agents share.
#pragma once

#include "character_types.hpp"
#include "handles.hpp"

namespace surefoot::capi {

static_assert(SFT_LINK_JUMP == int(NavLinkKind::jump) &&
              SFT_LINK_LADDER == int(NavLinkKind::ladder) &&
              SFT_LINK_CUSTOM == int(NavLinkKind::custom));

inline sft3_nav_link to_c(const NavLink& link) {
  return {link.from, link.to, link.cost, link.user_data, static_cast<std::uint32_t>(link.kind), {}};
}

inline Result<NavLink> from_c(const sft3_nav_link& link) {
  if (const Error error = check_reserve(link)) return error;
  if (link.kind > SFT_LINK_RUNNING_JUMP) {
    return Error{ErrorCode::invalid_argument, "kind is not an sft_link_kind"};
  }
  return NavLink{link.from, link.to, static_cast<NavLinkKind>(link.kind), link.cost,
                 link.user_data};
}

inline sft_status return_mesh(const Result<NavMesh>& mesh, sft3_nav_mesh** made) {
  if (mesh) *made = new sft3_nav_mesh(*mesh);
  return status_of(mesh);
}

}  // namespace surefoot::capi
