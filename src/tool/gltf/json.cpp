#include "tool/gltf/json.hpp"

#include <cmath>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>

namespace gltf
{

std::shared_ptr<const nlohmann::json> parse_json(std::string_view text)
{
    try {
        return std::make_shared<const nlohmann::json>(nlohmann::json::parse(text));
    } catch (const nlohmann::json::exception &error) {
        const char *after_code = std::strstr(error.what(), "] ");
        throw FormatError(after_code ? after_code + 2 : error.what());
    }
}

void Value::refuse(const char *wanted) const
{
    throw FormatError("'" + std::string(name) +
                      (json ? "' is not " + std::string(wanted) : "' is missing"));
}

Value Value::operator[](const char *key) const
{
    if (!is_object()) return {nullptr, key};
    const auto found = json->find(key);
    if (found == json->end() || found->is_null()) return {nullptr, key};
    return {&*found, found.key()};
}

bool Value::is_list() const { return json && json->is_array(); }
bool Value::is_object() const { return json && json->is_object(); }
size_t Value::size() const { return is_list() || is_object() ? json->size() : 0; }

std::vector<Value> Value::items() const
{
    std::vector<Value> all;
    if (!size()) return all;
    for (auto item = json->begin(); item != json->end(); ++item)
        all.emplace_back(&*item, is_list() ? name : item.key());
    return all;
}

Value Value::at(size_t index) const
{
    if (!is_list() || index >= size())
        throw FormatError("'" + std::string(name) + "' has no item " + std::to_string(index));
    return {&(*json)[index], name};
}

double Value::number(double if_absent) const
{
    if (json && !json->is_number()) refuse("a number");
    return json ? json->get<double>() : if_absent;
}

size_t Value::whole() const
{
    const double value = json && json->is_number() ? json->get<double>() : -1;
    if (value < 0 || value > UINT32_MAX || value != std::floor(value))
        refuse("a whole number in range");
    return size_t(value);
}

Numbers Value::numbers() const
{
    Numbers all;
    for (const Value &item : items()) all.push_back(item.number(0));
    return all;
}

std::string Value::text() const
{
    if (!json) return "";
    if (json->is_string()) return json->get<std::string>();
    if (json->is_boolean()) return json->get<bool>() ? "1" : "0";
    if (json->is_number_integer()) return json->dump();
    char digits[32] = "";
    if (json->is_number()) std::snprintf(digits, sizeof digits, "%.15g", json->get<double>());
    return digits;
}

} // namespace gltf
