#include "models/dram/endpoint.hpp"

#include "models/support/rebuild.hpp"

namespace stripesim {

Endpoint::Endpoint(const sc_core::sc_module_name& name, const EndpointSite& site, int position)
    : sc_module(name),
      site_(site),
      reads_(site),
      writes_(site),
      agenda_(site.clock, std::min(phase::first_endpoint + position, phase::count - 1)) {
    site.port.attach(*this, site.spec.request_queue, true);
    SC_METHOD(run_agenda);
    sensitive << agenda_.event();
    dont_initialize();
}

void Endpoint::forget_timing() {
    rebuild(reads_, site_);
    rebuild(writes_, site_);
}

void Endpoint::arrived(const Crossing& crossing) {
    Transaction& transaction = *crossing.packet->transaction;
    if (transaction.transfer.kind != TransferKind::read) writes_.take_flits(crossing);
    if (crossing.tail) agenda_.add(crossing.cycle, &transaction);
}

void Endpoint::left(const Crossing& crossing) {
    if (crossing.packet->transaction->transfer.kind != TransferKind::read) return;
    reads_.flits_left(crossing.flits);
    serve_reads(crossing.cycle);
}

void Endpoint::run_agenda() {
    agenda_.run_due([this](Transaction* transaction, Cycle now) {
        if (transaction == nullptr) {
            reads_due_ = never;
        } else if (transaction->transfer.kind == TransferKind::read) {
            reads_.queue(*transaction, now);
        } else {
            return writes_.land(*transaction, now);
        }
        serve_reads(now);
    });
}

void Endpoint::serve_reads(Cycle now) {
    if (const Cycle due = reads_.serve(now); due < reads_due_) {
        reads_due_ = due;
        agenda_.add(due, nullptr);
    }
}

}  // namespace stripesim
