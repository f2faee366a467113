#include "dimensions.hpp"

void SFT(shape_destroy)(CShape* shape) { delete shape; }

sft_status SFT(make_ball)(CVec center, double radius, CShape** shape) {
  return return_shape(Shape<dims>(Ball<dims>{center, radius}), shape);
}

sft_status SFT(make_box)(SFT(box) box, CShape** shape) {
  return return_shape(Shape<dims>(from_c(box)), shape);
}

sft_status SFT(make_capsule)(CVec a, CVec b, double radius, CShape** shape) {
  return return_shape(Shape<dims>(Capsule<dims>{a, b, radius}), shape);
}

sft_status SFT(make_oval)(CVec center, CVec radii, CShape** shape) {
  return return_shape(Shape<dims>(Oval<dims>{center, radii}), shape);
}

sft_status SFT(make_hull)(const CVec* points, size_t count, CShape** shape) {
  if (!clear_output(shape) || !list_is_valid(points, count)) return null_argument();
  return return_shape(make_hull(as_list<const Vec<dims>>(points, count)), shape);
}

sft_status SFT(make_compound)(CShape* const* parts, size_t count, CShape** shape) {
  if (!clear_output(shape) || !shapes_are_valid(parts, count)) return null_argument();
  return return_shape(make_compound(shapes_of<dims>(parts, count)), shape);
}

sft_status SFT(make_placed)(const CShape* from, CPose pose, CShape** shape) {
  if (!clear_output(shape) || !non_null(from)) return null_argument();
  return return_shape(from->placed(from_c(pose)), shape);
}

sft_status SFT(make_scaled)(const CShape* from, CVec factors, CShape** shape) {
  if (!clear_output(shape) || !non_null(from)) return null_argument();
  return return_shape(from->scaled(factors), shape);
}

sft_status SFT(shape_bounds)(const CShape* shape, SFT(box) * bounds) {
  if (!non_null(shape, bounds)) return null_argument();
  const auto [min, max] = shape->bounds();
  *bounds = {min, max};
  return SFT_OK;
}
