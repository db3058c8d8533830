#pragma once

#include "core/support/error.h"

#include <QObject>
#include <QTime>

#include <functional>

namespace sightline {

/// What the editor tells the user: shown for a while without a dialog, and kept to be read again. Always plain text.
class Messages : public QObject {
    Q_OBJECT
public:
    enum class Level { Note, Warning, Error };

    struct Message {
        Level level = Level::Note;
        QString text;
        QTime time;
    };

    void note(const QString& text) { add(Level::Note, text); }
    void warn(const QString& text) { add(Level::Warning, text); }
    void warn(const Warnings& warnings);
    void fail(const QString& text) { add(Level::Error, text); }

    /// Runs `work`, shows what it throws, and returns whether it came to its end.
    bool attempt(const std::function<void()>& work);

    const std::vector<Message>& all() const { return m_messages; }

signals:
    void added(const sightline::Messages::Message& message);

private:
    void add(Level level, const QString& text);

    std::vector<Message> m_messages;
};

} // namespace sightline
