#include "models/coprocessor/state/instruction.hpp"

namespace stripesim::coprocessor {

void unmodelled(const std::string& mode) { throw Refusal(Refusal::Kind::unmodelled, mode); }
void undefined(const std::string& mode) { throw Refusal(Refusal::Kind::undefined, mode); }

}  // namespace stripesim::coprocessor
