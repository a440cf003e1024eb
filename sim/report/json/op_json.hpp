#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/observe/op.hpp"

namespace stripesim {

/// A launch's `op` in the result of `exec`. What is not known is left out.
nlohmann::json op_json(const PythonOp& op);
/// As much of it as tells one op from another. Throws on other JSON.
PythonOp op_of_json(const nlohmann::json& fields);

}  // namespace stripesim
