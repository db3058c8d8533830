#pragma once

#include "core/support/progress.h"

#include <QByteArray>
#include <QStringList>

namespace sightline {

/// Runs sightline-importer, where the libraries live that a bad file can crash, and returns its standard output.
/// Throws Error or Cancelled.
QByteArray runImporter(const QStringList& arguments, const QByteArray& input, const Progress& progress);

} // namespace sightline
