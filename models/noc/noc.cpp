#include "models/noc/noc.hpp"

#include "models/noc/reference_router.hpp"
#include "models/noc/router.hpp"
#include "models/noc/row.hpp"

namespace stripesim {
namespace {

template <class RouterType>
class NocOf final : public Noc {
public:
    NocOf(const sc_core::sc_module_name& name, const Clock& clock, const FloorPlan& floor_plan,
          const NocSpec& spec, int index)
        : Noc(name, clock, floor_plan, spec, index) {
        for (int y = 0; y < floor_plan.height(); ++y) {
            const std::string row_name = "row" + std::to_string(y);
            rows_.push_back(std::make_unique<Row<RouterType>>(row_name.c_str(), floor_plan.width(), spec));
        }
    }

    Port& port(NocCoord tile) override { return row(tile).port(tile.x); }

    LinkFlits link_flits(const Link& link) override {
        return built_ ? router(link.from).link_flits(link.from.y == link.to.y ? x_side : y_side)
                      : LinkFlits{};
    }

    void forget_timing() override {
        for (const auto& row : rows_) row->forget_timing();
        reservations() = {};
        built_ = false;
    }

private:
    Row<RouterType>& row(NocCoord tile) { return *rows_[static_cast<std::size_t>(tile.y)]; }
    RouterType& router(NocCoord tile) { return row(tile).router(tile.x); }

    void advance(Cycle turn) override {
        // Many programs use one NoC only, and the routers are most of the cost of starting up.
        if (!std::exchange(built_, true)) build_routers();
        for (const auto& row : rows_) row->begin_turn(turn);
        for (const auto& row : rows_) row->advance(turn, packets_);
    }

    void build_routers() {
        for (int y = 0; y < floor_plan_.height(); ++y) {
            for (int x = 0; x < floor_plan_.width(); ++x) row({x, y}).add_router(site({x, y}));
        }
        for (const Link& link : routes().links()) {
            router(link.from).connect(link.from.y == link.to.y ? x_side : y_side, router(link.to));
        }
    }

    RouterSite site(NocCoord tile) {
        return {&spec(),
                &routes(),
                &packets_,
                &port(tile),
                tile,
                floor_plan_.index(tile),
                datelines_after(tile, routes(), spec(), index())};
    }

    std::vector<std::unique_ptr<Row<RouterType>>> rows_;
    bool built_ = false;
};

}  // namespace

std::unique_ptr<Noc> Noc::make(const Clock& clock, const FloorPlan& floor_plan, const NocSpec& spec,
                               int index, Stepping stepping) {
    const std::string name = "noc" + std::to_string(index);
    if (stepping == Stepping::reference) {
        return std::make_unique<NocOf<ReferenceRouter>>(name.c_str(), clock, floor_plan, spec, index);
    }
    return std::make_unique<NocOf<Router>>(name.c_str(), clock, floor_plan, spec, index);
}

Noc::Noc(const sc_core::sc_module_name& name, const Clock& clock, const FloorPlan& floor_plan,
         const NocSpec& spec, int index)
    : sc_module(name),
      floor_plan_(floor_plan),
      clock_(clock),
      spec_(spec),
      index_(index),
      routes_(floor_plan.width(), floor_plan.height(), index) {
    SC_METHOD(take_turn);
    sensitive << turn_due_;
    dont_initialize();
}

Packet& Noc::new_packet(const Packet& header) {
    if (!std::exchange(awake_, true)) {
        next_turn_ = std::max(next_turn_, (clock_.now() + turn_cycles - 1) / turn_cycles * turn_cycles);
        clock_.wake_at(turn_due_, next_turn_, phase::first_noc + index_);
    }
    return packets_.acquire() = header;
}

void Noc::take_turn() {
    advance(next_turn_);
    next_turn_ += turn_cycles;
    awake_ = !packets_.all_free();
    if (awake_) clock_.wake_at(turn_due_, next_turn_, phase::first_noc + index_);
}

const MulticastTree& Noc::multicast_tree(MulticastReach reach) {
    reach.opted_out = opted_out_;
    const auto [tree, is_new] = trees_.try_emplace(reach);
    if (is_new) tree->second = plan_multicast(floor_plan_, routes_, reach);
    return tree->second;
}

void Noc::set_takes_broadcasts(NocCoord tile, bool takes) {
    std::erase(opted_out_, tile);
    if (!takes) opted_out_.push_back(tile);
}

}  // namespace stripesim
