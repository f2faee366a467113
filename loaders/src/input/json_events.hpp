// A plainer form of the JSON parser's events.
#pragma once

#include <nlohmann/json.hpp>

#include "input/json.hpp"

namespace surefoot::loaders {

// What derives from it also takes each `key`. Comments are passed over, and bad syntax is refused.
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
    refuse_json(text_, read, error.what());
  }

 protected:
  // Each returns true. `take` gets the values that hold no others.
  virtual bool take(nlohmann::json value) = 0;
  virtual bool enter(bool array) = 0;
  virtual bool leave() = 0;

 private:
  std::string_view text_;
};

}  // namespace surefoot::loaders
