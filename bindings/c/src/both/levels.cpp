// Every level is held as the items of a baked level, whatever file it came from.
#include <memory>
#include <string>

#include "dimensions.hpp"

using CItem = SFT(item);

struct SFT(level) {
  struct Entry {
    std::string name, class_name;
    CShape shape;
    std::vector<std::byte> data;
    CItem item;
  };
  // Each item points into its entry, which must not move.
  std::vector<std::unique_ptr<Entry>> entries;
};
using CLevel = SFT(level);

static_assert(SFT_MARKER == int(BakedKind::marker) && SFT_TRIGGER == int(BakedKind::trigger));

sft_status SFT(open_baked)(const void* bytes, size_t size, CLevel** level) {
  if (!clear_output(level) || !list_is_valid(bytes, size)) return null_argument();
  CLevel opened;
  const Callback<void(const BakedItem<dims>&)> keep = [&opened](const BakedItem<dims>& from) {
    auto& [name, class_name, shape, data, item] =
        *opened.entries.emplace_back(std::make_unique<CLevel::Entry>());
    name = from.name;
    class_name = from.class_name;
    shape = {from.shape};
    data.assign(from.data.begin(), from.data.end());
    item = {
        static_cast<std::uint32_t>(from.kind), name.c_str(), class_name.c_str(), to_c(from.pose),
        shape.error() ? nullptr : &shape,      data.data(),  data.size()};
  };
  const Status done = open_baked({static_cast<const std::byte*>(bytes), size}, keep);
  if (done) *level = new CLevel(std::move(opened));
  return status_of(done);
}

void SFT(level_destroy)(CLevel* level) { delete level; }

sft_status SFT(add_level)(CWorld* world, const CLevel* level, const SFT(body_def) * def,
                          sft_id* body) {
  if (!non_null(world, level)) return null_argument();
  std::vector<BodyId> added;
  for (const auto& entry : level->entries) {
    if (entry->item.kind != SFT_SOLID) continue;
    const auto id =
        world->add(entry->shape.placed(from_c(entry->item.pose)), body_def_of<dims>(def));
    if (!id) {
      for (const BodyId earlier : added) world->remove(earlier);
      return return_id(id, body);
    }
    added.push_back(*id);
  }
  return return_id<BodyId>(added.empty() ? BodyId{} : added[0], body);
}

const CItem* SFT(level_item)(const CLevel* level, size_t index) {
  return non_null(level) && index < level->entries.size() ? &level->entries[index]->item : nullptr;
}

const CItem* SFT(level_marker)(const CLevel* level, const char* name) {
  if (!non_null(level, name)) return nullptr;
  for (const auto& entry : level->entries) {
    if (entry->item.kind == SFT_MARKER && (entry->name == name || entry->class_name == name))
      return &entry->item;
  }
  return nullptr;
}
