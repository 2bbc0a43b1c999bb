// The one look at the calendar.
#pragma once

#include "records/date.hpp"

namespace halfspace {

/// Today, in the user's time zone.
[[nodiscard]] Date local_date();

} // namespace halfspace
