#include "sim/observe/signals/kernel_tap.hpp"

#include <cstddef>

#include "models/niu/registers.hpp"
#include "models/tensix/risc.hpp"
#include "sim/observe/signals/load_test.hpp"

namespace stripesim {
namespace {

constexpr std::uint32_t stream_bytes = abi::cb_pages_acked(1) - abi::cb_pages_acked(0);
/// A core that is this far ahead of its thread has stopped pushing instructions.
constexpr std::size_t most_waiting_grants = 256;

}  // namespace

void KernelTap::connect(const LaunchedRisc& risc, const Audience& audience) {
    tapped_ = &risc;
    audience_ = &audience;
    in_kernel_ = hears_signals = true;
    cb_interfaces_ = risc.binary->symbol("cb_interface");
    watch.lines_address = risc.binary->code().address + risc.load_offset;
    watch.has_line = risc.binary->has_line();
    if (!audience.checks) return;
    log_ = std::make_unique<AccessLog>();
    origins_ = initial_origins(audience.setup, risc);
    watch.log = log_.get();
    watch.local_origins = origins_.local_ram;
    watch.l1_origins = {origins_.arguments_address, origins_.arguments};
}

void KernelTap::kernel_returned(std::uint32_t pc, Cycle cycle) {
    if (std::exchange(in_kernel_, false))
        tell([&](KernelObserver& observer) { observer.returned({tapped_, pc, cycle}); });
}

Site KernelTap::site_of(const Access& access) const {
    return {tapped_, tapped_->model->hart()->users_pc(access.pc), access.cycle};
}

std::optional<KernelTap::CbCounter> KernelTap::cb_counter_at(std::uint32_t address) const {
    const LaunchSetup& setup = audience_->setup;
    for (const CbSide side : {CbSide::producer, CbSide::consumer}) {
        const std::uint32_t offset =
            address - (side == CbSide::producer ? setup.layout.pages_pushed : setup.layout.pages_popped);
        if (offset % stream_bytes == 0 &&
            std::cmp_less(offset / stream_bytes, setup.chip.tensix.circular_buffers))
            return CbCounter{offset / stream_bytes, side};
    }
    return std::nullopt;
}

std::optional<std::uint32_t> KernelTap::pointer_into(std::uint32_t index, CbSide side) const {
    using abi::LocalCBInterface;
    const std::size_t offset = std::size_t{index} * audience_->setup.layout.cb_interface_bytes +
                               (side == CbSide::producer ? offsetof(LocalCBInterface, fifo_wr_ptr)
                                                         : offsetof(LocalCBInterface, fifo_rd_ptr));
    if (!cb_interfaces_ || offset >= cb_interfaces_->size) return std::nullopt;
    const std::uint32_t pointer =
        tapped_->model->peek(cb_interfaces_->address + static_cast<std::uint32_t>(offset)).value_or(0);
    // The coprocessor's addresses count in 16 bytes.
    return tapped_->drives_thread ? pointer * 16 : pointer;
}

bool KernelTap::looked(const Access& access, std::uint32_t value) {
    if (!in_kernel_) return false;
    if (access.address < local_ram_address) return test_word(access, value);
    if (const auto counter = cb_counter_at(access.address)) test_cb(access, value, *counter);
    if (audience_->checks && niu::is_register(access.address)) test_counter(access, value);
    return false;
}

void KernelTap::test_cb(const Access& access, std::uint32_t value, CbCounter counter) {
    const auto test = test_of_load(*tapped_->model, access.address, value);
    if (!test) return;
    // A wait for one page may only test whether there is none.
    const auto missing = static_cast<std::int16_t>(test->distance + (test->equality ? 1 : 0));
    const CbSide side = counter.side == CbSide::producer ? CbSide::consumer : CbSide::producer;
    const CbTest& tested =
        last_cb_test_.emplace(CbTest{site_of(access), counter.index, side,
                                     static_cast<std::uint16_t>(value + static_cast<std::uint32_t>(missing)),
                                     missing <= 0, pointer_into(counter.index, side)});
    const bool waits_for_thread = tested.granted && tapped_->drives_thread;
    if (waits_for_thread) grants_.push_back(tested);
    if (waits_for_thread && grants_.size() <= most_waiting_grants) return;
    tell([&](KernelObserver& observer) { observer.cb_tested(waits_for_thread ? grants_.front() : tested); });
    if (waits_for_thread) grants_.pop_front();
}

bool KernelTap::test_word(const Access& access, std::uint32_t value) {
    const bool is_plain_word = access.size == 4 &&
                               tapped_->model->hart()->instruction().op == Op::polling_load &&
                               !audience_->setup.layout.api_words.holds(access.address);
    const auto test = is_plain_word ? test_of_load(*tapped_->model, access.address, value) : std::nullopt;
    if (!test || !test->passes || test->truncated) return false;
    using enum WordTest::Until;
    const WordTest::Until until = test->equality
                                      ? ((test->distance == 0) == *test->passes ? equal : unequal)
                                      : (test->is_at_or_above() == *test->passes ? at_least : below);
    const WordTest& tested =
        last_word_test_.emplace(WordTest{site_of(access), access.address, access.address_origin, until,
                                         value + static_cast<std::uint32_t>(test->distance), *test->passes});
    tell([&](KernelObserver& observer) { observer.word_tested(tested); });
    return true;
}

void KernelTap::test_counter(const Access& access, std::uint32_t value) const {
    const auto test = test_of_load(*tapped_->model, access.address, value);
    if (!test) return;
    const std::uint32_t offset = access.address - niu::base_address;
    const CounterTest tested{site_of(access),
                             static_cast<int>(offset / niu::noc_stride),
                             (offset % niu::noc_stride - niu::first_counter) / 4,
                             value,
                             value + static_cast<std::uint32_t>(test->distance),
                             test->equality};
    tell([&](KernelObserver& observer) { observer.counter_tested(tested); });
}

std::optional<Wait> KernelTap::wait_on(std::uint32_t address) const {
    using enum abi::Marker;
    if (audience_ == nullptr) return std::nullopt;
    if (const auto& test = last_word_test_;
        test && test->address == address && test->until != WordTest::Until::below) {
        const bool exact = test->until == WordTest::Until::equal;
        const std::uint32_t wanted = test->value + (test->until == WordTest::Until::unequal ? 1 : 0);
        return Wait{
            semaphore_wait_begin, test->site.pc, test->site.cycle, {address, wanted, exact ? 0U : 1U}};
    }
    const auto counter = cb_counter_at(address);
    const auto& test = last_cb_test_;
    if (!counter || !test || test->index != counter->index) return std::nullopt;
    const KernelLayout& layout = audience_->setup.layout;
    const bool reserves = test->side == CbSide::producer;
    const std::uint32_t own = audience_->peek(
        tapped_->tile, (reserves ? layout.pages_pushed : layout.pages_popped) + test->index * stream_bytes);
    const CircularBuffer* cb = find_cb(audience_->setup, tapped_->core, test->index);
    const std::uint32_t room = reserves && cb != nullptr ? cb->total_size / cb->page_size : 0;
    return Wait{reserves ? cb_reserve_begin : cb_wait_begin,
                test->site.pc,
                test->site.cycle,
                {test->index, (test->needed + room - own) & 0xFFFF}};
}

void KernelTap::move_cb(const Site& site, std::uint32_t address, std::uint32_t value) const {
    const auto counter = cb_counter_at(address);
    if (!counter) return;
    const CbMove move{site, counter->index, counter->side,
                      static_cast<std::uint16_t>(value - audience_->peek(tapped_->tile, address))};
    if (move.pages > 0) tell([&](KernelObserver& observer) { observer.cb_moved(move); });
}

void KernelTap::storing_to_register(const Access& access, std::uint32_t value) {
    if (!in_kernel_) return;
    if (!niu::is_register(access.address)) return move_cb(site_of(access), access.address, value);
    if (audience_->checks)
        tell([&](KernelObserver& observer) { observer.storing_to_niu(site_of(access), access, value); });
}

void KernelTap::coprocessor_did(const coprocessor::Deed& deed) {
    for (; !grants_.empty() && grants_.front().site.cycle <= deed.pushed; grants_.pop_front())
        tell([&](KernelObserver& observer) { observer.cb_tested(grants_.front()); });
    const Site site{tapped_, deed.pc, deed.cycle};
    if (deed.kind == coprocessor::Deed::Kind::store_register) return move_cb(site, deed.address, deed.value);
    if (audience_->checks) tell([&](KernelObserver& observer) { observer.coprocessor_did(site, deed); });
}

void KernelTap::misaligned(const Access& access, bool store) {
    if (in_kernel_)
        tell([&](KernelObserver& observer) { observer.misaligned(site_of(access), access, store); });
}

void KernelTap::stale_load(const Access& access) {
    if (in_kernel_)
        tell([&](KernelObserver& observer) { observer.stale_load(site_of(access), access.address); });
}

bool KernelTap::accessed(std::span<const LineAccess> accesses) {
    bool synchronised = false;
    if (in_kernel_)
        tell([&](KernelObserver& observer) { synchronised |= observer.accessed(*tapped_, accesses); });
    return synchronised;
}

}  // namespace stripesim
