#pragma once

#include <QLoggingCategory>

// For qCDebug. All are quiet until asked for, as by QT_LOGGING_RULES="sightline.*=true".
namespace sightline {

const QLoggingCategory& glLog();      ///< sightline.gl: the driver, and how its pictures reach the window.
const QLoggingCategory& fileLog();    ///< sightline.files: each file that is read or written.
const QLoggingCategory& programLog(); ///< sightline.programs: each other program that is run.

} // namespace sightline
