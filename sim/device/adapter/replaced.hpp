#pragma once

#include <dlfcn.h>

#include <atomic>

namespace stripesim::adapter {

inline std::atomic<bool> old_release_loaded = false;

/// Python keeps each module's symbols to itself, so they are sought from the library that called.
inline void* seen_from(const void* caller, const char* symbol) {
    if (void* next = dlsym(RTLD_NEXT, symbol)) return next;
    Dl_info library;
    void* handle =
        dladdr(caller, &library) != 0 ? dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    return handle != nullptr ? dlsym(handle, symbol) : nullptr;
}

template <class Function>
Function* replaced(Function* /*ours*/, const char* symbol, const void* caller = nullptr) {
    return reinterpret_cast<Function*>(seen_from(caller, symbol));
}

/// The same for a function that is called often, which is sought once.
template <auto Ours>
auto original(const char* symbol, const void* caller) {
    static std::atomic<decltype(Ours)> found = nullptr;
    if (found == nullptr) found = replaced(Ours, symbol, caller);
    return found.load();
}

}  // namespace stripesim::adapter
