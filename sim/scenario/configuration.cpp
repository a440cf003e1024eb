#include "sim/scenario/configuration.hpp"

#include "sim/observe/json_lists.hpp"
#include "sim/observe/names.hpp"

namespace stripesim {
namespace {

using nlohmann::json;

json buffer_json(const Buffer& buffer) {
    return {{"type", buffer.type == BufferType::dram ? "dram" : "l1"},
            {"address", buffer.address},
            {"page_size", buffer.page_size},
            {"pages", buffer.pages},
            {"banks", buffer.banks}};
}

json cb_json(const CircularBuffer& cb) {
    return {{"buffer_index", cb.index},    {"address", cb.address}, {"page_size", cb.page_size},
            {"total_size", cb.total_size}, {"cores", cb.cores},     {"data_format", cb.data_format.name}};
}

json semaphore_json(const Semaphore& semaphore) {
    return {{"id", semaphore.id}, {"initial_value", semaphore.initial_value}, {"cores", semaphore.cores}};
}

template <class Pairs>
json object_of(const Pairs& pairs) {
    auto object = json::object();
    for (const auto& [name, value] : pairs) object[name] = value;
    return object;
}

json kernel_json(const Kernel& kernel) {
    return {
        {"source", kernel.source.string()},
        {"processor", name_of(kernel.processor)},
        {"noc", kernel.noc},
        {"cores", json_list(kernel.cores, [](const KernelCore& core) { return core.core; })},
        {"compile_time_args", kernel.compile_time_args},
        {"named_compile_time_args", object_of(kernel.named_compile_time_args)},
        {"defines", object_of(kernel.defines)},
        {"common_runtime_args", kernel.common_runtime_args},
        {"runtime_args", json_list(kernel.cores, [](const KernelCore& core) { return core.runtime_args; })}};
}

}  // namespace

void add_configuration(Launch& launch, const Program& program) {
    json configuration;
    configuration["file"] = program.file;
    configuration["params"] = object_of(program.params);
    auto& buffers = configuration["buffers"] = json::object();
    for (const Buffer& buffer : program.buffers) buffers[buffer.name] = buffer_json(buffer);
    configuration["cbs"] = json_list(program.cbs, cb_json);
    configuration["semaphores"] = json_list(program.semaphores, semaphore_json);
    configuration["kernels"] = json_list(program.kernels, kernel_json);
    launch.params = program.params;
    launch.configuration = std::make_shared<const json>(std::move(configuration));
}

}  // namespace stripesim
