// The JSON of the files that we write.
#pragma once

#include <nlohmann/json.hpp>

namespace nqueens {

/// It keeps keys in the order given, which a journal's checksums rely on.
using Json = nlohmann::ordered_json;

}  // namespace nqueens
