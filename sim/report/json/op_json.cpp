#include "sim/report/json/op_json.hpp"

#include <nlohmann/json.hpp>

namespace stripesim {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OpTensor, shape, padded_shape, dtype, layout, memory)

nlohmann::json op_json(const PythonOp& op) {
    auto fields = nlohmann::json::object();
    if (!op.where.file.empty())
        fields = {{"name", op.name}, {"file", op.where.file}, {"line", op.where.line}};
    for (const auto& [name, value] : op.arguments) fields["arguments"][name] = value;
    if (!op.device_op.empty()) fields.update({{"device_op", op.device_op}, {"inputs", op.inputs}});
    if (!op.outputs.empty()) fields["outputs"] = op.outputs;
    return fields;
}

PythonOp op_of_json(const nlohmann::json& fields) {
    return {.name = fields.value("name", ""),
            .where = {fields.value("file", ""), fields.value("line", 0)},
            .device_op = fields.value("device_op", ""),
            .inputs = fields.value("inputs", std::vector<OpTensor>{}),
            .outputs = fields.value("outputs", std::vector<OpTensor>{})};
}

}  // namespace stripesim
