#pragma once

#include <QDialog>

class QLineEdit;
class QTreeWidget;

namespace sightline {

class Actions;

/// Finds any action by a few letters of its name, menu or description, and runs it.
class CommandPalette : public QDialog {
    Q_OBJECT
public:
    CommandPalette(const Actions& actions, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search(const QString& text);
    void runCurrent();

    const Actions& m_actions;
    QLineEdit* m_query;
    QTreeWidget* m_results;
};

} // namespace sightline
