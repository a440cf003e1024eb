#include "sim/device/card.hpp"

namespace stripesim {

Card::Card(Session& session, Launches& launches) : session_(session), launches_(launches) {}

}  // namespace stripesim
