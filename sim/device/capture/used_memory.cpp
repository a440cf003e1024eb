#include "sim/device/capture/used_memory.hpp"

#include <algorithm>
#include <cstring>
#include <set>
#include <tuple>

#include "models/memory/l1_use.hpp"
#include "sim/device/capture/byte_sets.hpp"
#include "sim/device/launch/kernel_area.hpp"

namespace stripesim {
namespace {

constexpr std::size_t l1_page_bytes = 4096;

bool is_zeros(std::span<const std::uint8_t> bytes) {
    return bytes.front() == 0 && std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0;
}

/// Calls `each(address, size)` for every run of lines that have one of these marks.
template <class Each>
void for_each_run(const L1Use& use, unsigned marks, Each each) {
    const auto is_marked = [marks](std::uint8_t line) { return (line & marks) != 0; };
    const auto& lines = use.lines();
    for (auto end = lines.begin(); end != lines.end();) {
        const auto first = std::find_if(end, lines.end(), is_marked);
        end = std::find_if_not(first, lines.end(), is_marked);
        if (first != end) {
            each(static_cast<std::uint64_t>(first - lines.begin()) * L1Use::line_bytes,
                 static_cast<std::uint64_t>(end - first) * L1Use::line_bytes);
        }
    }
}

}  // namespace

class UsedMemory::Watch final : public TransferObserver {
public:
    explicit Watch(Session& watched);
    ~Watch() override;
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    void issued(const Transfer& transfer) override;
    void finish(CapturedLaunch& launch);

    Session& session;
    bool reached_host = false;

private:
    ByteSet l1_changes(NocCoord tile);
    void add_l1(NocCoord tile, const std::optional<std::vector<Allocation>>& allocations);

    std::vector<NocCoord> tensix_;
    /// Memory as it was at the start: all of L1, and of DRAM what has been touched.
    std::map<NocCoord, SparseMemory> before_;
    ByteSets touched_;
    ByteSets read_;
    ByteSets written_;
    std::map<std::tuple<Processor, int, NocCoord>, std::set<int>> banks_used_;
};

UsedMemory::Watch::Watch(Session& watched) : session(watched) {
    const FloorPlan& plan = session.floor_plan();
    for (int y = 0; y < plan.logical_height(); ++y) {
        for (int x = 0; x < plan.logical_width(); ++x) tensix_.push_back(plan.to_noc(LogicalCoord{x, y}));
    }
    for (const NocCoord tile : tensix_) {
        const auto l1 = session.chip().l1(tile);
        for (std::size_t at = 0; at < l1.size(); at += l1_page_bytes) {
            const auto page = l1.subspan(at, std::min(l1_page_bytes, l1.size() - at));
            if (!is_zeros(page)) before_[tile].write(at, page);
        }
        session.chip().l1_use(tile).start(l1.size());
    }
    session.chip().add_observer(*this);
}

UsedMemory::Watch::~Watch() {
    for (const NocCoord tile : tensix_) session.chip().l1_use(tile).stop();
    session.chip().remove_observer(*this);
}

void UsedMemory::Watch::issued(const Transfer& transfer) {
    const FloorPlan& plan = session.floor_plan();
    if (transfer.multicast) return;
    reached_host |= plan.spec().pcie == transfer.remote;
    const auto group = plan.group_at(transfer.remote);
    if (!group || !plan.group_holds(transfer.remote_address, transfer.bytes)) return;

    const NocCoord tile = plan.spec().dram_groups[static_cast<std::size_t>(*group)].front();
    const ByteRange range = byte_range(transfer.remote_address, transfer.bytes);
    for (const ByteRange fresh : ByteSet(range) - (touched_[tile] & range)) {
        std::vector<std::uint8_t> bytes(boost::icl::length(fresh));
        session.host().read(tile, fresh.lower(), bytes);
        before_[tile].write(fresh.lower(), bytes);
    }
    touched_[tile] += range;
    if (transfer.kind == TransferKind::read || transfer.masked) read_[tile] += range;
    if (transfer.kind != TransferKind::read) written_[tile] += range;

    for (int number = 0; const DramBank& bank : plan.banks()) {
        if (bank.group == group && transfer.remote_address - bank.offset < plan.spec().bank_bytes)
            banks_used_[{transfer.issuer.processor, transfer.noc, transfer.local}].insert(number);
        ++number;
    }
}

/// A core's stores show only in what they change.
ByteSet UsedMemory::Watch::l1_changes(NocCoord tile) {
    ByteSet changes;
    for_each_run(session.chip().l1_use(tile), L1Use::written,
                 [&](std::uint64_t address, std::uint64_t size) { changes += byte_range(address, size); });
    const auto l1 = session.chip().l1(tile);
    std::array<std::uint8_t, l1_page_bytes> old{};
    for (std::size_t page = 0; page < l1.size(); page += old.size()) {
        const std::size_t size = std::min(old.size(), l1.size() - page);
        before_[tile].read(page, old);
        if (std::memcmp(old.data(), &l1[page], size) == 0) continue;
        for (std::size_t at = 0; at < size; ++at) {
            if (old[at] != l1[page + at]) changes += byte_range(page + at, 1);
        }
    }
    return changes;
}

/// With no word from the allocator, any change above the kernels may be a result.
void UsedMemory::Watch::add_l1(NocCoord tile, const std::optional<std::vector<Allocation>>& allocations) {
    const ByteSet changes = l1_changes(tile);
    const ByteRange above_kernels = ByteRange(KernelArea::end, session.chip().l1(tile).size());
    ByteSet& written = written_[tile];
    if (!allocations) {
        written = changes & above_kernels;
    } else {
        for (const Allocation& buffer : *allocations) {
            const ByteRange range = byte_range(buffer.address, buffer.bytes_per_bank) & above_kernels;
            if (!buffer.in_dram && boost::icl::intersects(changes, range)) written += range;
        }
    }
    // What the launch leaves alone of an output is compared too, and so must be there.
    L1Use& use = session.chip().l1_use(tile);
    for (const ByteRange range : written) use.read(range.lower(), boost::icl::length(range));
    for_each_run(use, L1Use::needed, [&](std::uint64_t address, std::uint64_t size) {
        read_[tile] += byte_range(address, size);
    });
}

void UsedMemory::Watch::finish(CapturedLaunch& launch) {
    for (const NocCoord tile : tensix_) add_l1(tile, launch.allocations);
    const FloorPlan& plan = session.floor_plan();
    const std::vector<Allocation> buffers = launch.allocations.value_or(std::vector<Allocation>{});
    launch.memory = images_by_buffer(read_, buffers, plan, [&](Extent& extent) {
        before_[extent.tile].read(extent.address, extent.bytes);
    });
    launch.outputs = images_by_buffer(written_, buffers, plan, [&](Extent& extent) {
        session.host().read(extent.tile, extent.address, extent.bytes);
    });
    for (const auto& [user, banks] : banks_used_) {
        const auto [processor, noc, tile] = user;
        launch.dram_users.push_back(
            {plan.to_logical(tile).value(), processor, noc, {banks.begin(), banks.end()}});
    }
}

UsedMemory::UsedMemory(Session& session) : watch_(std::make_unique<Watch>(session)) {}
UsedMemory::~UsedMemory() = default;

void UsedMemory::keep(NocCoord tile, std::uint32_t address, std::size_t size) {
    watch_->session.chip().l1_use(tile).read(address, size);
}

bool UsedMemory::reached_host() const { return watch_->reached_host; }
void UsedMemory::finish(CapturedLaunch& launch) { watch_->finish(launch); }

}  // namespace stripesim
