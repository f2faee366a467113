#include "shapes/fingerprint.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "base/checksum.hpp"
#include "shapes/tile_grid.hpp"

namespace surefoot::detail {
namespace {

// Each list is summed with the sum so far as its seed.
class Fingerprinter {
 public:
  explicit Fingerprinter(std::string_view kind) { list(std::span(kind.data(), kind.size())); }

  template <class T>
  Fingerprinter& list(std::span<const T> items) {
    sum_ = checksum(std::as_bytes(items), sum_);
    return *this;
  }

  // For a list in which empty stands for all zeros.
  template <class T>
  Fingerprinter& list_unless_zero(std::span<const T> items) {
    const bool zero = std::all_of(items.begin(), items.end(), [](T item) { return item == 0; });
    return list(zero ? items.first(0) : items);
  }

  template <class... T>
  Fingerprinter& fields(const T&... fields) {
    std::byte bytes[(sizeof fields + ...)];
    ByteWriter out(bytes);
    out(fields...);
    return list<std::byte>(bytes);
  }

  template <int D>
  Fingerprinter& shapes(std::span<const Shape<D>> shapes) {
    for (const Shape<D>& shape : shapes) {
      const ShapeData<D>& data = ShapeAccess::data(shape);
      const Shared* shared = data.shared.get();
      fields(data.kind, data.a, data.b, data.radius, data.pose,
             shared != nullptr ? shared->fingerprint : std::uint64_t{0});
      // A grid's own fingerprint leaves its edits out.
      if constexpr (D == 2) {
        if (const TileGrid* grid = tile_grid_in(shape)) list(grid->tiles());
      }
    }
    return *this;
  }

  std::uint64_t sum() const { return sum_; }

 private:
  std::uint64_t sum_ = 0;
};

}  // namespace

std::uint64_t fingerprint(const MeshDef& mesh) {
  Fingerprinter hash("mesh");
  hash.list(mesh.vertices).list(mesh.triangles).list_unless_zero(mesh.materials);
  return hash.fields(mesh.one_sided).sum();
}

std::uint64_t fingerprint(const HeightFieldDef& field) {
  Fingerprinter hash("height field");
  hash.list(field.heights).list_unless_zero(field.holes).list_unless_zero(field.materials);
  return hash.fields(field.columns, field.spacing).sum();
}

std::uint64_t fingerprint(const ChainDef& chain) {
  Fingerprinter hash("chain");
  hash.list(chain.points).list_unless_zero(chain.materials);
  return hash.fields(chain.closed, chain.one_sided).sum();
}

std::uint64_t fingerprint(const TileGridDef& grid) {
  Fingerprinter hash("tile grid");
  hash.list(grid.tiles).shapes(grid.shapes);
  return hash.fields(grid.columns, grid.cell_size, grid.origin).sum();
}

template <int D>
std::uint64_t fingerprint(std::string_view kind, std::span<const Vec<D>> points) {
  return Fingerprinter(kind).list(points).sum();
}

template <int D>
std::uint64_t fingerprint(std::span<const Shape<D>> parts) {
  return Fingerprinter("compound").shapes(parts).sum();
}

template std::uint64_t fingerprint(std::string_view, std::span<const Vec2>);
template std::uint64_t fingerprint(std::string_view, std::span<const Vec3>);
template std::uint64_t fingerprint(std::span<const Shape2>);
template std::uint64_t fingerprint(std::span<const Shape3>);

}  // namespace surefoot::detail
