#pragma once

namespace sightline {

/// A drag gives any number of Scrubbing and then Done or Cancelled; typing gives one Done.
enum class EditPhase { Scrubbing, Done, Cancelled };

} // namespace sightline
