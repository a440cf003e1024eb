#pragma once

#include <memory>
#include <vector>

#include "models/chip/chip_spec.hpp"
#include "models/chip/loads.hpp"
#include "models/niu/transfer.hpp"

namespace stripesim {
class Host;
class NiuDriver;
class Session;
}  // namespace stripesim

namespace stripesim::test {

/// A transfer that `transfer.local` is to issue on `transfer.noc`, at `cycle` or once its buffer is free.
struct Command {
    Cycle cycle = 0;
    Transfer transfer;
};

/// The cycles of each step of one packet.
struct Life {
    NocCoord source;
    Cycle issued = 0;
    Cycle sent = never;
    std::vector<std::pair<NocCoord, Cycle>> landings;
    Cycle completed = never;

    bool operator==(const Life&) const = default;
};

/// A chip whose NIUs a test drives, with its cores in reset.
class ChipBench final : private TransferObserver {
public:
    explicit ChipBench(const ChipSpec& spec, Stepping stepping = Stepping::fast);
    ~ChipBench() override;

    Host& host();
    /// Issues the commands in the order of their cycles, and runs until nothing more happens.
    void run(std::vector<Command> commands);

    /// By transfer id.
    const std::vector<Life>& lives() const { return lives_; }
    Cycle last_completion() const;
    Loads loads() const;
    const std::vector<TransferFault::Cause>& refusals() const { return refusals_; }
    /// A status counter of the tile's NIU on NoC 0.
    std::uint32_t counter(NocCoord tile, std::uint32_t index);

private:
    void issued(const Transfer& transfer) override;
    void sent(const Transfer& transfer, Cycle now) override;
    void landed(const Transfer& transfer, NocCoord tile, Cycle now) override;
    void completed(const Transfer& transfer, Cycle now) override;

    std::unique_ptr<Session> session_;
    std::unique_ptr<NiuDriver> driver_;
    std::vector<TransferFault::Cause> refusals_;
    std::vector<Life> lives_;
};

/// A transfer between addresses well inside L1, on NoC 0 and VC 1.
Transfer transfer(TransferKind kind, NocCoord local, NocCoord remote, std::uint32_t bytes);

}  // namespace stripesim::test
