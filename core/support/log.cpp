#include "core/support/log.h"

namespace sightline {

Q_LOGGING_CATEGORY(glLog, "sightline.gl", QtWarningMsg)
Q_LOGGING_CATEGORY(fileLog, "sightline.files", QtWarningMsg)
Q_LOGGING_CATEGORY(programLog, "sightline.programs", QtWarningMsg)

} // namespace sightline
