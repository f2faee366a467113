#include "io/json.hpp"

#include <set>

#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "io/text.hpp"

namespace surefoot::io {
namespace {

using nlohmann::json;

// The parser's message without its error code and without the token, which may be megabytes long.
std::string_view cause_in(std::string_view message) {
  for (const std::string_view lead : {" - ", "] "}) {
    if (const std::size_t at = message.find(lead); at != std::string_view::npos) {
      message.remove_prefix(at + lead.size());
      break;
    }
  }
  return message.substr(0, std::min(message.find("; last read"), message.find(" parsing '")));
}

// Reduces the SAX interface to `key`, `take`, `enter` and `leave`.
class JsonEvents : public nlohmann::json::json_sax_t {
 public:
  void read(std::string_view text) {
    constexpr bool strict = true, allow_comments = true;
    text_ = text;
    nlohmann::json::sax_parse(text, this, nlohmann::json::input_format_t::json, strict,
                              allow_comments);
  }

  bool null() final { return take(nullptr); }
  bool boolean(bool value) final { return take(value); }
  bool number_integer(number_integer_t value) final { return take(value); }
  bool number_unsigned(number_unsigned_t value) final { return take(value); }
  bool number_float(number_float_t value, const string_t&) final { return take(value); }
  bool string(string_t& value) final { return take(std::move(value)); }
  bool binary(binary_t&) final { return true; }
  bool start_object(std::size_t) final { return enter(false); }
  bool start_array(std::size_t) final { return enter(true); }
  bool end_object() final { return leave(); }
  bool end_array() final { return leave(); }

  bool parse_error(std::size_t read, const std::string&,
                   const nlohmann::json::exception& error) final {
    fail_json_syntax(text_, read, error.what());
  }

 protected:
  // Each returns true. `take` receives every value but arrays and objects.
  virtual bool take(nlohmann::json value) = 0;
  virtual bool enter(bool array) = 0;
  virtual bool leave() = 0;

 private:
  std::string_view text_;
};

// A first pass that builds no tree, so that a file past the limits costs no memory.
class LimitChecker final : public JsonEvents {
 public:
  explicit LimitChecker(const JsonLimits& limits) : limits_(limits) {}

  bool key(string_t& name) override {
    Container& object = open_.back();
    object.key = name;
    if (limits_.unique_keys && !object.keys.insert(name).second) {
      fail("{}: this key is given twice", path());
    }
    return true;
  }

 private:
  struct Container {
    std::optional<std::string> key;  // Of the current member. An array has none.
    std::size_t index = 0;
    std::set<std::string> keys;
  };

  bool take(json) override {
    count_value();
    return next_element();
  }

  bool enter(bool) override {
    count_value();
    if (open_.size() == limits_.max_depth) {
      fail("{}: JSON nested deeper than the limit of {}", path(), limits_.max_depth);
    }
    open_.emplace_back();
    return true;
  }

  bool leave() override {
    open_.pop_back();
    return next_element();
  }

  void count_value() {
    if (++values_ > limits_.max_values) {
      fail("{}: more JSON values than the limit of {}", path(), limits_.max_values);
    }
  }

  bool next_element() {
    if (!open_.empty()) ++open_.back().index;
    return true;
  }

  // Such as "shapes[1].box", shortened if it is long.
  std::string path() const {
    constexpr std::size_t max_bytes = 80;
    std::string text;
    for (const Container& in : open_) {
      if (text.size() > max_bytes) return text + "...";
      text += in.key ? fmt::format("{}{:.60}", text.empty() ? "" : ".", printable(*in.key))
                     : fmt::format("[{}]", in.index);
    }
    return text;
  }

  JsonLimits limits_;
  std::size_t values_ = 0;
  std::vector<Container> open_;
};

// Builds the tree. nlohmann's own builder would destroy the unfinished tree if memory ran out,
// which needs memory too.
class ValueBuilder final : public JsonEvents {
 public:
  explicit ValueBuilder(json& root) : slot_(&root) {}

  bool key(string_t& name) override {
    slot_ = &(*open_.back())[name];
    clear_without_allocating(*slot_);  // The key may be a duplicate.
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

void fail_json_syntax(std::string_view text, std::size_t bytes_read, std::string_view message) {
  if (bytes_read > text.size()) {
    fail("{}: the JSON stops before its end; the file may be cut short",
         line_and_column(text, text.size()));
  }
  fail("{}: not valid JSON: {}", line_and_column(text, bytes_read - 1), cause_in(message));
}

// NOLINTNEXTLINE(bugprone-exception-escape): the iterators throw only on scalar values
void clear_without_allocating(json& value) noexcept {
  if (!value.is_structured()) return;
  for (json& part : value) clear_without_allocating(part);
  value.clear();
}

JsonDocument::JsonDocument(std::string_view text, const JsonLimits& limits, std::string name)
    : name_(std::move(name)), root_(new json, [](json* value) {
        clear_without_allocating(*value);
        delete value;
      }) {
  if (trimmed(text).empty()) fail("the file is empty");
  try {
    LimitChecker(limits).read(text);
  } catch (const InputError& error) {
    fail(error.what());
  }
  ValueBuilder(*root_).read(text);
}

void JsonDocument::fail(std::string_view message) const {
  io::fail("{}{}{}", printable(name_), name_.empty() ? "" : ": ", message);
}

}  // namespace surefoot::io
