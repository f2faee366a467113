// Traversal of a mesh's BVH with a capsule that touches the mesh, or nearly, and moves a short way.
// On a dense mesh its box holds hundreds of triangles, so nodes are culled by their distance too.

// A `SlabTest` that also advances a capsule conservatively toward each box. The capsule is taken as
// the box around its segment, with a radius, which is exact for an upright one.
class RoundedBoxTest {
 public:
  RoundedBoxTest(const FloatSweep<3>& sweep, const FloatCapsuleSweep& capsule)
      : slabs_(sweep),
        low_(splat_vector(capsule.end)),
        high_(low_),
        direction_(splat_vector(capsule.direction)),
        // The closing rate's rounding adds up along the path.
        radius_(splat(capsule.radius + capsule.distance * 0x1p-19F)),
        stopping_gap_(splat(capsule.stopping_gap)),
        length_(splat(capsule.distance)) {
    const LaneVector end = low_ + splat_vector(capsule.axis);
    low_ = {min(low_.x, end.x), min(low_.y, end.y), min(low_.z, end.z)};
    high_ = {max(high_.x, end.x), max(high_.y, end.y), max(high_.z, end.z)};
  }

  SUREFOOT_INLINE Mask test(const WideNode<3>& node, float distance, Lanes& entry) const {
    const Lanes zero = splat(0);
    const Mask in_slabs = slabs_.test(node, distance, entry);
    const LaneVector above = low_ - load_vector(node.max);
    const LaneVector below = load_vector(node.min) - high_;
    const LaneVector away = {max(above.x, zero) - max(below.x, zero),
                             max(above.y, zero) - max(below.y, zero),
                             max(above.z, zero) - max(below.z, zero)};
    const Lanes apart = sqrt(max(dot(away, away), splat(1e-30F)));
    // Both of these are multiplied by `apart`, which saves a division.
    const Lanes gap = (apart - radius_) * apart;
    const Lanes closing = max(zero - dot(away, direction_), splat(1e-30F));
    entry = max((gap - stopping_gap_ * apart) / closing, entry);
    return in_slabs & (gap <= closing * length_) & (entry <= splat(distance));
  }

 private:
  SlabTest<3> slabs_;
  LaneVector low_, high_, direction_;
  Lanes radius_, stopping_gap_, length_;
};

void traverse_mesh_contacts(const MeshNodes& mesh, const FloatSweep<3>& sweep,
                            const FloatCapsuleSweep& capsule, SweepVisitor visit) {
  // This runs deep in a move's call stack. `Scratch` is a shared inline class, which kernels may
  // not use.
  static_assert(sizeof(TraversalStack) <= scratch_size);
  void* const block = borrow_scratch();
  traverse_with_capsule(mesh, RoundedBoxTest(sweep, capsule), capsule,
                        *static_cast<TraversalStack*>(block), visit);
  return_scratch(block);
}
