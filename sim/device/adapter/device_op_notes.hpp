#pragma once

namespace stripesim::adapter {

/// Leaves the name and the inputs of the device operation that this thread is about to launch, if there is
/// one. Its outputs follow when it returns.
void note_device_op(const char* folder);

}  // namespace stripesim::adapter
