#include "input/json.hpp"

#include "input/json_events.hpp"
#include "input/limits.hpp"
#include "input/refusal.hpp"
#include "input/text.hpp"

namespace surefoot::loaders {
namespace {

using nlohmann::json;

// The parser's own words, without its codes and without the token, which may be megabytes long.
std::string_view cause_in(std::string_view message) {
  for (const std::string_view lead : {" - ", "] "}) {
    if (const std::size_t at = message.find(lead); at != std::string_view::npos) {
      message.remove_prefix(at + lead.size());
      break;
    }
  }
  return message.substr(0, std::min(message.find("; last read"), message.find(" parsing '")));
}

// Goes through the text once and builds nothing, so that a refusal costs no memory.
class Inspector final : public JsonEvents {
 public:
  bool key(string_t& name) override {
    if (depth_ == 1) section_ = name;
    return true;
  }

 private:
  bool count() {
    if (++values_ > max_json_values) {
      refuse("under {}: more JSON values than the limit of {}", excerpt(section_), max_json_values);
    }
    return true;
  }

  bool take(json) override { return count(); }

  bool enter(bool) override {
    if (++depth_ > max_json_depth) {
      refuse("under {}: JSON nested deeper than the limit of {}", excerpt(section_),
             max_json_depth);
    }
    return count();
  }

  bool leave() override {
    --depth_;
    return true;
  }

  std::string section_;
  std::size_t values_ = 0;
  std::size_t depth_ = 0;
};

// The library's own would destroy the unfinished tree itself if memory ran out.
class ValueBuilder final : public JsonEvents {
 public:
  explicit ValueBuilder(json& root) : slot_(&root) {}

  bool key(string_t& name) override {
    slot_ = &(*open_.back())[name];
    dismantle(*slot_);  // The key may have come before.
    return true;
  }

 private:
  bool take(json value) override {
    if (!open_.empty() && open_.back()->is_array()) slot_ = &open_.back()->emplace_back();
    *slot_ = std::move(value);
    return true;
  }

  bool enter(bool array) override {
    take(array ? json::array() : json::object());
    open_.push_back(slot_);
    return true;
  }

  bool leave() override {
    open_.pop_back();
    return true;
  }

  json* slot_;
  std::vector<json*> open_;
};

}  // namespace

void refuse_json(std::string_view text, std::size_t read, std::string_view message) {
  if (read > text.size()) {
    refuse("{}: the JSON stops before its end; the file may be cut short",
           place_in(text, text.size()));
  }
  refuse("{}: not valid JSON: {}", place_in(text, read - 1), cause_in(message));
}

// NOLINTNEXTLINE(bugprone-exception-escape): the iterators throw only on values that hold no others
void dismantle(json& value) noexcept {
  if (!value.is_structured()) return;
  for (json& part : value) dismantle(part);
  value.clear();
}

std::shared_ptr<json> parse_json(std::string_view text) {
  Inspector().read(text);
  return build_json(text);
}

std::shared_ptr<json> build_json(std::string_view text) {
  std::shared_ptr<json> root(new json, [](json* value) {
    dismantle(*value);
    delete value;
  });
  ValueBuilder(*root).read(text);
  return root;
}

}  // namespace surefoot::loaders
