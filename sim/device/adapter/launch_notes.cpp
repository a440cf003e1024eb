// What only the host knows about a launch: where its buffers are, and which op it belongs to.
#include <pthread.h>

#include <cinttypes>
#include <climits>
#include <cstdio>
#include <cstdlib>

#include "sim/device/adapter/device_op_notes.hpp"
#include "sim/device/adapter/names.hpp"
#include "sim/device/adapter/replaced.hpp"

#define STRIPESIM_ALLOCATE "_ZN2tt8tt_metal9Allocator15allocate_bufferEPNS0_6BufferE"
#define STRIPESIM_DEALLOCATE "_ZN2tt8tt_metal9Allocator17deallocate_bufferEPNS0_6BufferE"
#define STRIPESIM_WRITE_ARGUMENTS \
    "_ZN2tt8tt_metal6detail24WriteRuntimeArgsToDeviceEPNS0_7IDeviceERNS0_7ProgramEb"

namespace stripesim::adapter {

#pragma GCC visibility push(default)

std::uint64_t allocate(void* allocator, void* buffer) asm(STRIPESIM_ALLOCATE);
void deallocate(void* allocator, void* buffer) asm(STRIPESIM_DEALLOCATE);
void write_arguments(void* device, void* program, bool force_slow_dispatch) asm(STRIPESIM_WRITE_ARGUMENTS);

#pragma GCC visibility pop

namespace {

struct Allocation {
    const void* buffer;
    bool in_dram;
    std::uint64_t address;
    std::uint64_t bytes_per_bank;
    std::uint64_t bytes;
    /// 0 unless it is sharded.
    std::uint32_t cores;
    std::uint64_t page_bytes;
    Allocation* next;
};

/// The newest first, as those are the first to go.
Allocation* allocations = nullptr;
pthread_mutex_t allocations_mutex = PTHREAD_MUTEX_INITIALIZER;

template <class Result, class... Arguments>
Result call(const void* caller, const char* symbol, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(seen_from(caller, symbol))(arguments...);
}

template <class Result, class... Arguments>
Result python(const char* symbol, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_DEFAULT, symbol))(arguments...);
}

Allocation describe(const void* buffer, std::uint64_t address, const void* caller) {
    struct Count {
        std::uint32_t value;
        bool is_there;
    };
    const auto cores = call<Count>(caller, "_ZNK2tt8tt_metal6Buffer9num_coresEv", buffer);
    return {buffer,
            call<bool>(caller, "_ZNK2tt8tt_metal6Buffer7is_dramEv", buffer),
            address,
            call<std::uint64_t>(caller, "_ZNK2tt8tt_metal6Buffer21aligned_size_per_bankEv", buffer),
            call<std::uint64_t>(caller, "_ZNK2tt8tt_metal6Buffer12aligned_sizeEv", buffer),
            cores.is_there ? cores.value : 0,
            call<std::uint64_t>(caller, "_ZNK2tt8tt_metal6Buffer17aligned_page_sizeEv", buffer),
            nullptr};
}

void note_buffers(const char* folder) {
    char path[PATH_MAX];
    std::snprintf(path, sizeof path, "%s/%s", folder, exec_names::buffers_note);
    FILE* file = std::fopen(path, "w");
    if (file == nullptr) return;
    pthread_mutex_lock(&allocations_mutex);
    for (const Allocation* each = allocations; each != nullptr; each = each->next) {
        std::fprintf(file, "%d %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu32 "\n",
                     int{each->in_dram}, each->address, each->bytes_per_bank, each->bytes, each->page_bytes,
                     each->cores);
    }
    pthread_mutex_unlock(&allocations_mutex);
    std::fclose(file);
}

/// Only a thread that Python itself has called into knows the op.
void note_op(const char* folder) {
    if (dlsym(RTLD_DEFAULT, "Py_IsInitialized") == nullptr || python<int>("Py_IsInitialized") == 0 ||
        python<int>("PyGILState_Check") == 0)
        return;
    static void* const script = [&] {
        char path[PATH_MAX];
        std::snprintf(path, sizeof path, "%s/%s", folder, exec_names::op_script);
        void* runpy = python<void*>("PyImport_ImportModule", "runpy");
        const auto call_method = reinterpret_cast<void* (*)(void*, const char*, const char*, ...)>(
            dlsym(RTLD_DEFAULT, "PyObject_CallMethod"));
        return call_method(runpy, "run_path", "s", path);
    }();
    if (script != nullptr) {
        void* write_note = python<void*>("PyDict_GetItemString", script, "write_note");
        python<void>("Py_DecRef", python<void*>("PyObject_CallNoArgs", write_note));
    }
    if (python<void*>("PyErr_Occurred") == nullptr) return;
    // Ctrl-C is the program's, and nothing else that went wrong here is.
    void* interrupt = *static_cast<void**>(dlsym(RTLD_DEFAULT, "PyExc_KeyboardInterrupt"));
    if (python<int>("PyErr_ExceptionMatches", interrupt) != 0) python<void>("PyErr_SetInterrupt");
    python<void>("PyErr_Clear");
}

}  // namespace

std::uint64_t allocate(void* allocator, void* buffer) {
    const void* caller = __builtin_return_address(0);
    const std::uint64_t address = original<allocate>(STRIPESIM_ALLOCATE, caller)(allocator, buffer);
    if (!old_release_loaded) return address;
    const Allocation described = describe(buffer, address, caller);
    auto* added = static_cast<Allocation*>(std::malloc(sizeof described));
    if (added == nullptr) std::abort();
    *added = described;
    pthread_mutex_lock(&allocations_mutex);
    added->next = allocations;
    allocations = added;
    pthread_mutex_unlock(&allocations_mutex);
    return address;
}

void deallocate(void* allocator, void* buffer) {
    pthread_mutex_lock(&allocations_mutex);
    Allocation** link = &allocations;
    while (*link != nullptr && (*link)->buffer != buffer) link = &(*link)->next;
    if (Allocation* gone = *link) {
        *link = gone->next;
        std::free(gone);
    }
    pthread_mutex_unlock(&allocations_mutex);
    original<deallocate>(STRIPESIM_DEALLOCATE, __builtin_return_address(0))(allocator, buffer);
}

/// Each launch starts with this.
void write_arguments(void* device, void* program, bool force_slow_dispatch) {
    if (const char* folder = secure_getenv(exec_names::folder_variable);
        folder != nullptr && old_release_loaded) {
        note_buffers(folder);
        note_op(folder);
        note_device_op(folder);
    }
    original<write_arguments>(STRIPESIM_WRITE_ARGUMENTS, __builtin_return_address(0))(device, program,
                                                                                      force_slow_dispatch);
}

}  // namespace stripesim::adapter
