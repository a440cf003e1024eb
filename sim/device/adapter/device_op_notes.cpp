// Which of ttnn's device operations a launch is, and on which tensors. ttnn tells its graph tracker of each
// call, so a listener of ours stands there. The layouts are those of graph_tracking.hpp, tensor.hpp and
// types.hpp in tt-metal 0.60.1.
#include "sim/device/adapter/device_op_notes.hpp"

#include <array>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string_view>

#include "sim/device/adapter/names.hpp"
#include "sim/device/adapter/replaced.hpp"

#define STRIPESIM_TRACK_ALLOCATE "_ZN2tt8tt_metal12GraphTracker14track_allocateEPKNS0_6BufferE"
#define STRIPESIM_IS_TRACKING "_ZNK2tt8tt_metal12GraphTracker10is_enabledEv"

namespace stripesim::adapter {

struct SharedPointer {
    const void* object;
    const void* owners;
};

/// The start of a `GraphTracker`: its vector of listeners.
struct Tracker {
    const SharedPointer* first;
    const SharedPointer* last;
};

#pragma GCC visibility push(default)

void track_allocate(void* tracker, const void* buffer) asm(STRIPESIM_TRACK_ALLOCATE);
bool is_tracking(const void* tracker) asm(STRIPESIM_IS_TRACKING);

#pragma GCC visibility pop

namespace {

constexpr std::size_t tensor_bytes = 48;
constexpr std::size_t optional_tensor_bytes = 56;

/// A `std::any` that holds a `std::reference_wrapper`.
struct AnyReference {
    void (*manager)(int request, const AnyReference* self, const void* answer);
    const char* object;

    const char* mangled_type() const {
        constexpr int type_request = 1;
        const char* const* type_info = nullptr;
        if (manager != nullptr) manager(type_request, this, static_cast<const void*>(&type_info));
        return type_info != nullptr ? type_info[1] : "";
    }
};

struct TensorAccessors {
    int (*storage_type)(const void*);
    int (*dtype)(const void*);
    int (*layout)(const void*);
    /// It begins with the memory layout and the buffer type.
    const int* (*memory_config)(const void*);
    const void* (*logical_shape)(const void*);
    const void* (*padded_shape)(const void*);
    std::span<const std::uint32_t> (*dimensions)(const void* shape);
} accessors;

bool find_accessors(const void* caller) {
    const auto find = [caller]<class Function>(Function*& function, const char* symbol) {
        return (function = replaced(function, symbol, caller)) != nullptr;
    };
    return find(accessors.storage_type, "_ZNK2tt8tt_metal6Tensor12storage_typeEv") &&
           find(accessors.dtype, "_ZNK2tt8tt_metal6Tensor5dtypeEv") &&
           find(accessors.layout, "_ZNK2tt8tt_metal6Tensor6layoutEv") &&
           find(accessors.memory_config, "_ZNK2tt8tt_metal6Tensor13memory_configEv") &&
           find(accessors.logical_shape, "_ZNK2tt8tt_metal6Tensor13logical_shapeEv") &&
           find(accessors.padded_shape, "_ZNK2tt8tt_metal6Tensor12padded_shapeEv") &&
           find(accessors.dimensions, "_ZNK2tt8tt_metal9ShapeBase4viewEv");
}

const char* enum_name(int value, std::initializer_list<const char*> names) {
    return value >= 0 && value < std::ssize(names) ? names.begin()[value] : "INVALID";
}

void print_tensor(FILE* note, const char* tensor) {
    // One that was moved from, or never made, has no attributes.
    if (reinterpret_cast<const SharedPointer*>(tensor)[1].object == nullptr) return;
    std::fprintf(note, "%s %s ",
                 enum_name(accessors.dtype(tensor), {"BFLOAT16", "FLOAT32", "UINT32", "BFLOAT8_B",
                                                     "BFLOAT4_B", "UINT8", "UINT16", "INT32"}),
                 enum_name(accessors.layout(tensor), {"ROW_MAJOR", "TILE"}));
    constexpr int on_device = 1;
    if (accessors.storage_type(tensor) == on_device) {
        const int* memory = accessors.memory_config(tensor);
        std::fprintf(
            note, "%s_%s", enum_name(memory[1], {"DRAM", "L1", "SYSTEM_MEMORY", "L1_SMALL", "TRACE"}),
            enum_name(memory[0],
                      {"INTERLEAVED", "INVALID", "HEIGHT_SHARDED", "WIDTH_SHARDED", "BLOCK_SHARDED"}));
    } else {
        std::fputs("HOST", note);
    }
    for (const void* shape : {accessors.logical_shape(tensor), accessors.padded_shape(tensor)}) {
        std::fprintf(note, " %zu", accessors.dimensions(shape).size());
        for (const std::uint32_t size : accessors.dimensions(shape)) std::fprintf(note, " %u", size);
    }
    std::fputc('\n', note);
}

/// Prints the tensors in a tensor, an optional one, or a vector of either. Other values have none.
void print_tensors(FILE* note, const AnyReference& value) {
    const char* type = value.mangled_type();
    const auto skip = [&type](const char* part) {
        const bool found = std::strncmp(type, part, std::strlen(part)) == 0;
        if (found) type += std::strlen(part);
        if (found && *type == 'K') ++type;
        return found;
    };
    if (!skip("St17reference_wrapperI")) return;
    const bool is_vector = skip("St6vectorI");
    const bool is_optional = skip("St8optionalI");
    if (!skip("N2tt8tt_metal6TensorE")) return;
    const std::size_t stride = is_optional ? optional_tensor_bytes : tensor_bytes;
    std::array ends{value.object, value.object + stride};
    if (is_vector) std::memcpy(static_cast<void*>(ends.data()), value.object, sizeof ends);
    if (static_cast<std::size_t>(ends[1] - ends[0]) % stride != 0) return;
    for (const char* tensor = ends[0]; tensor != ends[1]; tensor += stride) {
        if (!is_optional || tensor[tensor_bytes] != 0) print_tensor(note, tensor);
    }
}

FILE* open_note(const char* folder, const char* name) {
    char path[PATH_MAX];
    std::snprintf(path, sizeof path, "%s/%s", folder, name);
    return std::fopen(path, "w");
}

thread_local char device_op_name[256];
/// A line for each tensor.
thread_local char* device_op_inputs = nullptr;
thread_local bool awaits_outputs = false;

/// A primitive is called with the tensors, and calls its device operation with two structs.
void function_starts(void* /*listener*/, std::string_view name, std::span<const AnyReference> arguments) {
    if (name.starts_with("ttnn::prim::")) {
        awaits_outputs = false;
        std::free(device_op_inputs);
        device_op_inputs = nullptr;
        std::size_t size = 0;
        FILE* text = open_memstream(&device_op_inputs, &size);
        if (text == nullptr) return;
        for (const AnyReference& argument : arguments) print_tensors(text, argument);
        std::fclose(text);
    } else if (arguments.size() != 2 || std::strstr(arguments[1].mangled_type(), "tensor_args") == nullptr) {
        return;
    }
    name.remove_prefix(name.rfind(':', name.find('<')) + 1);
    std::snprintf(device_op_name, sizeof device_op_name, "%.*s", static_cast<int>(name.size()), name.data());
}

void function_returns(void* /*listener*/, const AnyReference& result) {
    const char* folder = secure_getenv(exec_names::folder_variable);
    if (!awaits_outputs || folder == nullptr) return;
    awaits_outputs = false;
    if (FILE* note = open_note(folder, exec_names::outputs_note)) {
        print_tensors(note, result);
        std::fclose(note);
    }
}

void ignore_event() {}

/// The virtual functions of an `IGraphProcessor` that the tracker calls. A capture calls the rest only on the
/// listener that it has put after ours.
const struct {
    std::array<void (*)(), 5> of_buffers_and_programs{ignore_event, ignore_event, ignore_event, ignore_event,
                                                      ignore_event};
    decltype(&function_starts) start = function_starts;
    void (*end_without_result)() = ignore_event;
    decltype(&function_returns) end = function_returns;
} listener_functions;
const void* const graph_listener = &listener_functions;

}  // namespace

/// An op's tensors are allocated before it runs. A program's own capture takes the last listener for its own,
/// so ours only ever goes first.
void track_allocate(void* tracker, const void* buffer) {
    const void* caller = __builtin_return_address(0);
    original<track_allocate>(STRIPESIM_TRACK_ALLOCATE, caller)(tracker, buffer);
    const auto* listeners = static_cast<const Tracker*>(tracker);
    if (!old_release_loaded || listeners->first != listeners->last || !find_accessors(caller)) return;
    const auto push = reinterpret_cast<void (*)(void*, const SharedPointer&)>(seen_from(
        caller, "_ZN2tt8tt_metal12GraphTracker14push_processorERKSt10shared_ptrINS0_15IGraphProcessorEE"));
    if (push != nullptr) push(tracker, {static_cast<const void*>(&graph_listener), nullptr});
}

/// ttnn numbers its tensors during a capture, which ours is not.
bool is_tracking(const void* tracker) {
    const auto* listeners = static_cast<const Tracker*>(tracker);
    if (old_release_loaded && listeners->last - listeners->first == 1 &&
        listeners->first->object == static_cast<const void*>(&graph_listener))
        return false;
    return original<is_tracking>(STRIPESIM_IS_TRACKING, __builtin_return_address(0))(tracker);
}

void note_device_op(const char* folder) {
    if (device_op_inputs == nullptr) return;
    if (FILE* note = open_note(folder, exec_names::device_op_note)) {
        std::fprintf(note, "%s\n%s", device_op_name, device_op_inputs);
        std::fclose(note);
    }
    std::free(device_op_inputs);
    device_op_inputs = nullptr;
    awaits_outputs = true;
}

}  // namespace stripesim::adapter
