// Any text, read as a trace, gives a prediction or an `InputError`. Seed it with small traces.
#include "sim/observe/launch.hpp"
#include "sim/presets/presets.hpp"
#include "sim/replay/replay.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stripesim;
    static const ChipSpec chip = load_chip("n300");
    try {
        const Trace trace = parse_trace({reinterpret_cast<const char*>(data), size}, "trace.json");
        const Launch run(replay(trace, chip, {Stepping::fast, true, size % 2 == 0 ? "" : "greedy"}));
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
