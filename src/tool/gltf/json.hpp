// Access to a glTF file's JSON, which checks each value's type as it is read.
#ifndef COLLI_TOOL_GLTF_JSON_HPP
#define COLLI_TOOL_GLTF_JSON_HPP

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gltf
{

using Numbers = std::vector<double>;

// Thrown with the cause, for a file that breaks the format.
using FormatError = std::runtime_error;

// A part of the JSON, which may be absent. Any member of an absent part is absent too.
class Value
{
  public:
    Value() = default;
    Value(const nlohmann::json *part, std::string_view key) : json(part), name(key) {}

    explicit operator bool() const { return json != nullptr; }
    Value operator[](const char *key) const;
    Value otherwise(const Value &other) const { return json ? *this : other; }
    std::string_view key() const { return name; }

    // The items of a list, or the members of an object.
    std::vector<Value> items() const;
    size_t size() const;
    bool is_list() const;
    bool is_object() const;

    // The item of a list at an index, which must exist.
    Value at(size_t index) const;
    Value at(const Value &index) const { return at(index.whole()); }

    // A whole number, which JSON may write as 1.0 or 1e3. The first form throws if it is absent.
    size_t whole() const;
    size_t whole(size_t if_absent) const { return json ? whole() : if_absent; }
    double number(double if_absent) const;
    Numbers numbers() const;
    bool is_true() const { return text() == "1"; }

    // The text of a string or a number, or "1" or "0" for a boolean. Anything else gives "".
    std::string text() const;

  private:
    [[noreturn]] void refuse(const char *wanted) const;

    const nlohmann::json *json = nullptr;
    std::string_view name;
};

std::shared_ptr<const nlohmann::json> parse_json(std::string_view text);

} // namespace gltf

#endif
