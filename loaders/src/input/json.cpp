#include "input/json.hpp"

#include <nlohmann/json.hpp>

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
class Inspector final : public json::json_sax_t {
 public:
  explicit Inspector(std::string_view text) : text_(text) {}

  bool null() override { return count(); }
  bool boolean(bool) override { return count(); }
  bool number_integer(number_integer_t) override { return count(); }
  bool number_unsigned(number_unsigned_t) override { return count(); }
  bool number_float(number_float_t, const string_t&) override { return count(); }
  bool string(string_t&) override { return count(); }
  bool binary(binary_t&) override { return count(); }
  bool start_object(std::size_t) override { return enter(); }
  bool start_array(std::size_t) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (depth_ == 1) section_ = name;
    return true;
  }

  bool parse_error(std::size_t read, const std::string&, const json::exception& error) override {
    refuse_json(text_, read, error.what());
  }

 private:
  bool count() {
    if (++values_ > max_json_values) {
      refuse("under {}: more JSON values than the limit of {}", excerpt(section_), max_json_values);
    }
    return true;
  }

  bool enter() {
    if (++depth_ > max_json_depth) {
      refuse("under {}: JSON nested deeper than the limit of {}", excerpt(section_),
             max_json_depth);
    }
    return count();
  }

  bool leave() {
    --depth_;
    return true;
  }

  std::string_view text_;
  std::string section_;
  std::size_t values_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

void refuse_json(std::string_view text, std::size_t read, std::string_view message) {
  if (read > text.size()) {
    refuse("{}: the JSON stops before its end; the file may be cut short",
           place_in(text, text.size()));
  }
  refuse("{}: not valid JSON: {}", place_in(text, read - 1), cause_in(message));
}

json parse_json(std::string_view text) {
  constexpr bool allow_comments = true;
  Inspector inspector(text);
  json::sax_parse(text, &inspector, json::input_format_t::json, true, allow_comments);
  return json::parse(text, nullptr, true, allow_comments);
}

}  // namespace surefoot::loaders
