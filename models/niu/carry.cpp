// What an NIU keeps from one launch to the next.

#include "models/niu/niu.hpp"
#include "models/support/archive.hpp"
#include "models/support/rebuild.hpp"

namespace stripesim {

void Counters::carry(Archive& archive) {
    archive(values_, ids_returned_);
    if (archive.loads()) loaded_.reset();
}

void NiuConfiguration::carry(Archive& archive) { archive(words_, own_tables_); }

void Niu::carry(Archive& archive) {
    archive(buffers_);
    configuration_.carry(archive);
    counters_.carry(archive);
    site_.noc.set_takes_broadcasts(site_.tile, configuration_.takes_broadcasts());
}

void Niu::forget_timing() {
    rebuild(initiator_, site_, counters_);
    rebuild(target_, site_, counters_);
}

}  // namespace stripesim
