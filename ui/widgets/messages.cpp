#include "ui/widgets/messages.h"

#include "core/support/progress.h"

namespace sightline {

void Messages::warn(const Warnings& warnings) {
    for (const std::string& warning : warnings)
        warn(QString::fromStdString(warning));
}

bool Messages::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Cancelled&) {
        note(tr("Cancelled."));
    } catch (const std::bad_alloc&) {
        fail(tr("There is not enough memory for that."));
    } catch (const std::exception& error) {
        fail(QString::fromUtf8(error.what()));
    }
    return false;
}

void Messages::add(Level level, const QString& text) {
    const Message message{level, text, QTime::currentTime()};
    m_messages.push_back(message);
    emit added(message);
}

} // namespace sightline
