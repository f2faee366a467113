// Draws a world's bodies in order of their index, and then its BVHs.
#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "scene/bodies.hpp"
#include "scene/draw_convex.hpp"
#include "shapes/composite.hpp"
#include "shapes/pieces.hpp"
#include "shapes/query_checks.hpp"

namespace surefoot {

using namespace detail;

namespace {

DrawStyle style_of(DrawKind kind, BodyId body) {
  // Grey bodies, amber triggers that can be seen through, green characters and blue BVHs.
  constexpr std::uint32_t colors[] = {0xb0b0b0ff, 0xffb00060, 0x30c050ff, 0x4080ff80};
  return {kind, colors[static_cast<int>(kind)], body};
}

template <int D>
void draw_body(const DebugDraw<D>& renderer, const Box<D>& region, const Body<D>& body) {
  const bool wanted = body.is_character ? renderer.characters
                                        : (body.trigger ? renderer.triggers : renderer.bodies);
  if (!wanted || (renderer.mask != ~0U && (renderer.mask & body.layers) == 0)) return;
  const DrawKind kind =
      body.is_character ? DrawKind::character : (body.trigger ? DrawKind::trigger : DrawKind::body);
  const Pen<D> pen = {renderer, style_of(kind, body.id)};
  visit_pieces<D>(body.shape, body.pose, region, [&](const Piece<D>& piece) {
    if (intersects(bounds(piece.convex), region)) draw_convex(pen, piece.convex);
    return true;
  });
}

template <int D>
void draw_node(const Pen<D>& pen, const Box<D>& region, const BvhView<D>& tree,
               std::uint32_t node) {
  for (unsigned lane = 0; lane < lane_count; ++lane) {
    const Box<D> box = translated(widened(box_at(tree.nodes[node], lane)), tree.origin);
    if (!intersects(box, region)) continue;
    draw_convex(pen, convex_box(Frame<D>(), box));
    const std::uint32_t child = tree.nodes[node].child[lane];
    if ((child & item_bit) == 0) draw_node(pen, region, tree, child);
  }
}

template <int D>
void draw_leaves(const DebugDraw<D>& renderer, const Box<D>& region, const Body<D>& body) {
  const Composite<D>* composite = composite_of(body.shape);
  if (composite == nullptr) return;
  const Placement<D> at = placement_of(body.shape, body.pose);
  const Pen<D> pen = {renderer, style_of(DrawKind::tree, body.id)};
  composite->visit_leaves(at.to_local(region), [&](const Box<D>& leaf) {
    const Vec<D> a = multiply(leaf.min, at.scale), b = multiply(leaf.max, at.scale);
    draw_convex(pen, convex_box(at.frame, Box<D>{min(a, b), max(a, b)}));
  });
}

}  // namespace

template <int D>
Status Scene<D>::draw(const DebugDraw<D>& renderer) const {
  const DefaultFloatEnv float_env;
  Box<D> region = inflated(Box<D>{}, beyond_any_body);
  if (renderer.region) {
    region = *renderer.region;
    if (const Error error = check_region(region)) return error;
  }
  const Bodies<D>& all = bodies();
  for (const Body<D>& body : all.slots()) {
    if (body.id && intersects(all.proxy(body.id.index).bounds, padded(region))) {
      draw_body(renderer, region, body);
    }
  }
  if (renderer.characters && all.units() != nullptr) {
    all.units()->traverse(region, {}, 0, renderer.mask, [&](const Body<D>& unit) {
      draw_body(renderer, region, unit);
      return 0.0;
    });
  }
  if (!renderer.tree) return {};
  const DebugDraw<D> lines_only = {.line = renderer.line};
  for (const DynamicBvh<D>* tree : {&all.solids(), &all.characters(), &all.triggers()}) {
    const BvhView<D> view = tree->view();
    if (view.nodes == nullptr) continue;
    draw_node<D>({lines_only, style_of(DrawKind::tree, {})}, region, view, view.root);
  }
  for (const Body<D>& body : all.slots()) {
    if (body.id) draw_leaves(lines_only, region, body);
  }
  return {};
}

#define SUREFOOT_INSTANTIATE(D) template Status Scene<D>::draw(const DebugDraw<D>&) const;
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot
