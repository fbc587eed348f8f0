// The JSON that we write.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

namespace nqueens {

/// It keeps keys in the order given, which a journal's checksums rely on.
using Json = nlohmann::ordered_json;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

inline Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace nqueens
