#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "sim/observe/names.hpp"
#include "sim/replay/omissions.hpp"

namespace stripesim {
namespace {

using TileSet = std::set<NocCoord>;

constexpr const char* rectangle_keys = "'mcast_start_x', 'mcast_start_y', 'mcast_end_x' and 'mcast_end_y'";

bool lacks_rectangle(const TraceRecord& record) {
    const CallTarget target = record.call.target;
    return (target == CallTarget::start_corner || target == CallTarget::end_corner) && !record.multicast;
}

/// A NoC, which corner, and where it is.
using KnownCorner = std::tuple<int, CallTarget, std::optional<NocCoord>>;

/// A semaphore that is multicast nearly always announces data that went to the same cores: those of the last
/// such multicast, or before the first, of the first.
void take_from_data_multicasts(RiscTrace& risc) {
    std::map<KnownCorner, Rectangle> rectangles;
    const auto pass = [&](TraceRecord& record) {
        if (record.multicast) {
            rectangles[{record.noc, CallTarget::start_corner, record.multicast->start}] = *record.multicast;
            rectangles[{record.noc, CallTarget::end_corner, record.multicast->end}] = *record.multicast;
        } else if (lacks_rectangle(record)) {
            const auto found = rectangles.find({record.noc, record.call.target, record.remote});
            if (found != rectangles.end()) record.multicast = found->second;
        }
    };
    std::ranges::for_each(risc.records, pass);
    std::for_each(risc.records.rbegin(), risc.records.rend(), pass);
}

/// Who could be listening to a multicast that comes with no data.
class Listeners {
public:
    explicit Listeners(const Trace& trace) {
        for (const RiscTrace& risc : trace.riscs) {
            for (const TraceRecord& record : risc.records) {
                if (record.call.kind == CallKind::semaphore_wait) waiting_.insert(risc.tile);
                if (lacks_rectangle(record)) {
                    corners_.insert({record.noc, record.call.target, record.remote});
                } else if (record.call.one_word && record.remote) {
                    reporting_to_[*record.remote].insert(risc.tile);
                }
            }
        }
    }

    /// The cores that signal the sender and wait. If there are none, and the whole trace has one such
    /// rectangle, all that wait.
    TileSet of(NocCoord sender) const {
        TileSet tiles;
        if (const auto found = reporting_to_.find(sender); found != reporting_to_.end())
            std::ranges::set_intersection(found->second, waiting_, std::inserter(tiles, tiles.end()));
        if (tiles.empty() && corners_.size() == 1) tiles = waiting_;
        tiles.erase(sender);
        return tiles;
    }

private:
    TileSet waiting_;
    std::map<NocCoord, TileSet> reporting_to_;
    std::set<KnownCorner> corners_;
};

/// The least rectangle that holds the tiles and has the record's corner, if there is one.
std::optional<Rectangle> rectangle_around(const TileSet& tiles, const TraceRecord& record) {
    if (tiles.empty() || !record.remote) return std::nullopt;
    Rectangle box{*record.remote, *record.remote};
    for (const NocCoord tile : tiles) {
        box.start = {std::min(box.start.x, tile.x), std::min(box.start.y, tile.y)};
        box.end = {std::max(box.end.x, tile.x), std::max(box.end.y, tile.y)};
    }
    if (record.noc == 1) std::swap(box.start, box.end);
    const NocCoord corner = record.call.target == CallTarget::start_corner ? box.start : box.end;
    return corner == *record.remote ? std::optional(box) : std::nullopt;
}

}  // namespace

void find_semaphore_rectangles(Trace& trace, std::vector<Finding>& findings) {
    for (RiscTrace& risc : trace.riscs) take_from_data_multicasts(risc);
    const Listeners listeners(trace);
    for (RiscTrace& risc : trace.riscs) {
        const TileSet tiles = listeners.of(risc.tile);
        for (TraceRecord& record : risc.records) {
            if (!lacks_rectangle(record)) continue;
            record.multicast = rectangle_around(tiles, record);
            if (!record.multicast) {
                refuse_record(
                    trace, record,
                    fmt::format("tt-metal's profiler writes only one corner of a {}, and neither a "
                                "WRITE_MULTICAST of this RISC nor the cores that wait show the other. "
                                "Add {} to such records",
                                record.type, rectangle_keys));
            }
            warn_of_guess(
                findings, trace, record, "trace-guessed-rectangle",
                fmt::format("the profiler wrote only one corner of this {}. It and its like are taken "
                            "to reach the cores that wait for them, here {} to {}",
                            record.type, name_of(record.multicast->start), name_of(record.multicast->end)),
                fmt::format("if they reach others, add {} to such records", rectangle_keys));
        }
    }
}

}  // namespace stripesim
