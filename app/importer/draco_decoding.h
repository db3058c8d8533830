#pragma once

#include <QByteArray>

namespace sightline {

/// Answers a DracoRequest, as draco_messages.h describes. Throws Error.
QByteArray answerDracoRequest(const QByteArray& input);

} // namespace sightline
