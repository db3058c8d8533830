#include "core/support/log.h"

namespace sightline {

const QLoggingCategory& glLog() {
    static const QLoggingCategory category("sightline.gl", QtWarningMsg);
    return category;
}

const QLoggingCategory& fileLog() {
    static const QLoggingCategory category("sightline.files", QtWarningMsg);
    return category;
}

const QLoggingCategory& programLog() {
    static const QLoggingCategory category("sightline.programs", QtWarningMsg);
    return category;
}

} // namespace sightline
