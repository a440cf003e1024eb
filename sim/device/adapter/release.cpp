// The adapter is preloaded into each process of an `exec` command, and acts only in one that loads tt-metal
// 0.60. It uses nothing of libstdc++, so that a program still gets the one that it brings.
//
// This file makes that release see the card. Left alone under a simulator, it takes the chip to be
// unharvested and without coordinate translation, while its kernels count on translation; it offers one or
// two cores; it sleeps after each launch; and it compiles each kernel anew in each process.
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "sim/device/adapter/names.hpp"
#include "sim/device/adapter/replaced.hpp"

#define STRIPESIM_SOC_DESCRIPTOR                                   \
    "_ZN16tt_SocDescriptorC1ENSt7__cxx1112basic_stringIcSt11char_" \
    "traitsIcESaIcEEEbN2tt3umd15HarvestingMasksE"                  \
    "9BoardTypeh"
#define STRIPESIM_CORE_DESCRIPTOR "_ZN2tt26get_core_descriptor_configEihRKNS_8tt_metal18DispatchCoreConfigE"
#define STRIPESIM_WAIT_FOR_CORES                                                                    \
    "_ZN2tt4llrt9internal_21wait_until_cores_doneEiiRSt13unordered_setINS_3umd7xy_pairESt4hashIS4_" \
    "ESt8equal_to"                                                                                  \
    "IS4_ESaIS4_EEi"

namespace stripesim::adapter {
namespace {

thread_local bool waiting_for_cores = false;
thread_local bool ethernet_dispatch = false;

bool is_old_release(const void* caller) {
    if (seen_from(caller, "_ZN17tt_SimulationHost14send_to_deviceEPhm") == nullptr) return false;
    return old_release_loaded = true;
}

/// Slow dispatch uses no dispatch cores, and tt-metal would look for these among the Ethernet tiles.
FILE* without_dispatch_cores(FILE* descriptor) {
    FILE* copy = descriptor != nullptr ? std::tmpfile() : nullptr;
    if (copy == nullptr) return descriptor;
    for (char line[4096]; std::fgets(line, sizeof line, descriptor) != nullptr; std::fputs(line, copy)) {
        if (char* key = std::strstr(line, "dispatch_cores:")) *key = '_';
    }
    std::fclose(descriptor);
    std::rewind(copy);
    return copy;
}

/// The card's core descriptors lie beside the simulator's, in the program's own installation.
FILE* open_for_the_card(FILE* (*open)(const char*, const char*), const char* path, const char* mode) {
    const char* name =
        old_release_loaded && path != nullptr ? std::strstr(path, "/core_descriptors/") : nullptr;
    if (name == nullptr) return open(path, mode);
    const bool wormhole = std::strcmp(name, "/core_descriptors/wormhole_b0_versim_1x1_arch.yaml") == 0;
    if (!wormhole && std::strcmp(name, "/core_descriptors/blackhole_simulation_1x2_arch.yaml") != 0)
        return open(path, mode);
    char card[PATH_MAX];
    std::snprintf(card, sizeof card, "%.*s/core_descriptors/%s_arch%s.yaml", static_cast<int>(name - path),
                  path, wormhole ? "wormhole_b0_80" : "blackhole_140",
                  ethernet_dispatch ? "_eth_dispatch" : "");
    return ethernet_dispatch ? without_dispatch_cores(open(card, mode)) : open(card, mode);
}

/// tt-metal runs `cd FOLDER && COMPILER ARGUMENTS`. Returns where the compiler starts.
const char* compiler_in(const char* command) {
    const char* cache = secure_getenv(exec_names::nng_cache_variable);
    if (!old_release_loaded || command == nullptr || cache == nullptr) return nullptr;
    if (std::strncmp(command, "cd ", 3) != 0 || std::strncmp(command + 3, cache, std::strlen(cache)) != 0)
        return nullptr;
    const char* rest = std::strstr(command, " && ");
    return rest != nullptr && std::strstr(rest, "-tt-elf-g++ ") != nullptr ? rest + 4 : nullptr;
}

}  // namespace

struct Masks {
    std::size_t tensix, dram, ethernet, pcie;
};

#pragma GCC visibility push(default)

char* get_variable(const char* name) asm("getenv");
FILE* open_file(const char* path, const char* mode) asm("fopen");
FILE* open_large_file(const char* path, const char* mode) asm("fopen64");
int run_shell(const char* command) asm("system");
int sleep_for(const timespec* time, timespec* left) asm("nanosleep");
void make_soc_descriptor(void* self, void* path, bool translated, Masks masks, unsigned board,
                         unsigned char location) asm(STRIPESIM_SOC_DESCRIPTOR);
const void* core_descriptor(int chip, unsigned char queues,
                            const int* dispatch_type) asm(STRIPESIM_CORE_DESCRIPTOR);
void wait_for_cores(int chip, int state, void* cores, int timeout) asm(STRIPESIM_WAIT_FOR_CORES);

#pragma GCC visibility pop

/// This is where the protocol is chosen: by the library that asks.
char* get_variable(const char* name) {
    const char* other = std::strcmp(name, "TT_METAL_SIMULATOR") == 0 ? exec_names::nng_simulator_variable
                        : std::strcmp(name, "TT_METAL_CACHE") == 0   ? exec_names::nng_cache_variable
                                                                     : nullptr;
    char* value = other != nullptr ? secure_getenv(other) : nullptr;
    return value != nullptr && is_old_release(__builtin_return_address(0)) ? value : secure_getenv(name);
}

FILE* open_file(const char* path, const char* mode) {
    return open_for_the_card(replaced(open_file, "fopen"), path, mode);
}

FILE* open_large_file(const char* path, const char* mode) {
    return open_for_the_card(replaced(open_large_file, "fopen64"), path, mode);
}

int run_shell(const char* command) {
    const auto run = replaced(run_shell, "system");
    const char* compiler = compiler_in(command);
    char* cached = nullptr;
    if (compiler == nullptr ||
        asprintf(&cached, "%.*sLD_PRELOAD= \"$%s\"/%s %s -- %s", static_cast<int>(compiler - command),
                 command, exec_names::folder_variable, exec_names::program_link, exec_names::compile_command,
                 compiler) < 0)
        return run(command);
    const int status = run(cached);
    std::free(cached);
    return status;
}

/// The pause of 100 ms after each poll is meant for RTL simulators. The shorter ones let DPRINT's thread in.
int sleep_for(const timespec* time, timespec* left) {
    if (waiting_for_cores && time->tv_sec == 0 && time->tv_nsec == 100'000'000) return 0;
    const int error = clock_nanosleep(CLOCK_MONOTONIC, 0, time, left);
    if (error != 0) errno = error;
    return error != 0 ? -1 : 0;
}

void make_soc_descriptor(void* self, void* path, bool translated, Masks masks, unsigned board,
                         unsigned char location) {
    char* harvesting = secure_getenv(exec_names::harvesting_variable);
    if (old_release_loaded && harvesting != nullptr) {
        translated = true;
        masks.tensix = std::strtoul(harvesting, &harvesting, 0);
        masks.dram = std::strtoul(harvesting, nullptr, 0);
    }
    replaced(make_soc_descriptor, STRIPESIM_SOC_DESCRIPTOR, __builtin_return_address(0))(
        self, path, translated, masks, board, location);
}

/// A `DispatchCoreConfig` starts with its type, in which 1 is Ethernet.
const void* core_descriptor(int chip, unsigned char queues, const int* dispatch_type) {
    ethernet_dispatch = *dispatch_type == 1;
    return original<core_descriptor>(STRIPESIM_CORE_DESCRIPTOR, __builtin_return_address(0))(chip, queues,
                                                                                             dispatch_type);
}

void wait_for_cores(int chip, int state, void* cores, int timeout) {
    waiting_for_cores = true;
    replaced(wait_for_cores, STRIPESIM_WAIT_FOR_CORES, __builtin_return_address(0))(chip, state, cores,
                                                                                    timeout);
    waiting_for_cores = false;
}

}  // namespace stripesim::adapter
