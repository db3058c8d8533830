#pragma once

#include <cstdint>
#include <functional>

namespace sightline {

/// Assimp and Draco believe the counts in a file. This ends the program, with the cause on standard error, if `work`
/// takes memory or time out of proportion to the file's size.
void runWithinBudget(uint64_t fileSize, const std::function<void()>& work);

} // namespace sightline
