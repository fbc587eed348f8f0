// Values as programs print them: JSON, and the lists and dictionaries of other languages.
#pragma once

#include <nlohmann/json.hpp>

#include "engine/tools/notation/lines.hpp"

namespace nqueens::notation {

/// Not the ordered kind, which takes quadratic time over an object with many keys.
using Json = nlohmann::json;

std::string plain(const Json& value);
int integer(const Json& value);

bool opens_value(std::string_view line);

/// Removes a word, a string or a group in brackets. Wrappers such as `array(...)` are left out,
/// keys are put in lower case, and truth values become 0 and 1.
Json take_item(std::string_view& text, int depth = 0);

/// Removes a list of items, up to its closing bracket or, at depth 0, the end of the line.
Json take_items(std::string_view& text, int depth = 0);

}  // namespace nqueens::notation
