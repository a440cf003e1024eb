#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "models/support/archive.hpp"
#include "sim/device/capture/capture.hpp"
#include "sim/device/capture/ports.hpp"
#include "sim/device/launch/episode.hpp"
#include "sim/device/launch/installed_ops.hpp"
#include "sim/device/launch/kernel_area.hpp"
#include "sim/observe/findings/codes.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

void require_outputs(const Capture& capture, const std::vector<std::string>& wanted) {
    Names names;
    for (std::size_t index = 0; index < capture.outputs.size(); ++index) names.push_back(output_name(index));
    for (const std::string& name : wanted) {
        if (std::ranges::count(names, name) > 0) continue;
        throw InputError({capture.file}, names.empty() ? "this launch has no output"
                                                       : fmt::format("unknown buffer '{}'. {}", name,
                                                                     suggest_name(name, names)));
    }
}

void set_up(Session& session, KernelArea& kernel_area, const Capture& capture) {
    session.chip().advance(capture.start_cycle);
    for (const MemoryImage& image : capture.memory) {
        for (const auto& [tile, address, bytes] : image) session.host().write(tile, address, bytes);
    }
    for (const auto& [tile, address, bytes] : capture.host_writes) {
        kernel_area.writing(tile, address, bytes.size(), capture.mailboxes.end);
        session.host().write(tile, address, bytes);
    }
    start_afresh(session, capture.mailboxes, capture.tiles);
    write_ports(session, capture);
}

std::vector<std::uint8_t> final_bytes(Session& session, const MemoryImage& output) {
    std::vector<std::uint8_t> bytes;
    for (const Extent& extent : output) {
        bytes.resize(bytes.size() + extent.bytes.size());
        session.host().read(extent.tile, extent.address, std::span(bytes).last(extent.bytes.size()));
    }
    return bytes;
}

std::optional<Finding> difference(const Capture& capture, std::size_t index,
                                  const std::vector<std::uint8_t>& found) {
    auto next = found.begin();
    for (const Extent& extent : capture.outputs[index]) {
        const auto [captured, ours] = std::mismatch(extent.bytes.begin(), extent.bytes.end(), next);
        next = ours;
        if (captured == extent.bytes.end()) continue;
        return Finding{
            .code = std::string(kind_of(FindingCode::output_differs).code),
            .message =
                fmt::format("byte {} of {}, at {:#x} of the tile at NoC0 ({},{}), is 0x{:02x} where the "
                            "captured launch left 0x{:02x}",
                            with_commas(ours - found.begin()), output_name(index),
                            extent.address + static_cast<std::uint64_t>(captured - extent.bytes.begin()),
                            extent.tile.x, extent.tile.y, *ours, *captured),
            .where = {capture.file},
            .fix =
                "If only the timing was changed, the kernels' results depend on it: look for a race. If "
                "cb_depth was, they count on a CB's size or place."};
    }
    return std::nullopt;
}

void check_outputs(Session& session, const Capture& capture, const std::vector<std::string>& kept,
                   bool returned, Launch& launch) {
    std::size_t compared = 0;
    bool same = returned;
    for (std::size_t index = 0; index < capture.outputs.size(); ++index) {
        std::vector<std::uint8_t> bytes = final_bytes(session, capture.outputs[index]);
        compared += bytes.size();
        if (const auto finding = returned ? difference(capture, index, bytes) : std::nullopt) {
            launch.findings.push_back(*finding);
            same = false;
        }
        if (std::ranges::count(kept, output_name(index)) > 0)
            launch.buffers[output_name(index)] = std::move(bytes);
    }
    launch.captured = {capture.cycles, compared, same};
}

void add_inputs(Launch& launch, const Capture& capture) {
    launch.title = capture.title;
    launch.op = capture.op;
    launch.params = capture.params;
    nlohmann::json configuration{{"file", capture.file}, {"params", nlohmann::json::object()}};
    for (const auto& [name, value] : capture.params) configuration["params"][name] = value;
    launch.configuration = std::make_shared<const nlohmann::json>(std::move(configuration));
}

}  // namespace

Launch run_capture(const Capture& capture, const WatchOptions& watch, Stepping stepping,
                   const std::vector<std::string>& kept) try {
    require_outputs(capture, kept);
    Session session(as_a_card(capture.chip), stepping);
    KernelArea kernel_area(session.host());
    set_up(session, kernel_area, capture);

    ElfCache elves(capture.elves, ElfCache::Age::as_listed);
    Episode episode(session, capture.mailboxes, elves, {watch.timelines, watch.timelines});
    for (const SavedTile& saved : capture.tiles) episode.add(saved.tile);
    const Cycle origin = session.now();
    episode.send_go(HostView{kernel_area, capture.allocations, watch.check, capture.allowed});
    const auto go_on = [&] {
        if (watch.progress) watch.progress({.cycle = session.now() - origin});
        return true;
    };
    const Ending ending = episode.run(go_on).value_or(Ending::hang);

    std::vector<Finding> findings = episode.findings(ending);
    Launch launch = episode.record();
    launch.findings = std::move(findings);
    add_inputs(launch, capture);
    if (!capture.strict) excuse_installed_op(launch);
    check_outputs(session, capture, kept, ending == Ending::returned, launch);
    launch.analyse();
    return launch;
} catch (const BadArchive&) {
    throw InputError({capture.file},
                     "the captured cores do not fit this chip: the sizes of L1, local RAM and "
                     "instruction RAM must stay as they were");
} catch (const RefusedAccess&) {
    throw InputError({capture.file}, "the capture has memory where this chip has none");
}

}  // namespace stripesim
