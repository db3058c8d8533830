#pragma once

#include <QDialog>

#include <array>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace sightline {

class BindingButton;
class KeymapStore;

/// Lists every binding and changes any, at once. Conflicts are allowed, and shown.
class KeymapDialog : public QDialog {
    Q_OBJECT
public:
    KeymapDialog(KeymapStore& store, QWidget* parent);

private:
    QHBoxLayout* makeHeader();
    QWidget* makeRecorders();
    QHBoxLayout* makeFooter();

    QString currentId() const;
    /// An empty binding removes the one in that slot.
    void bind(int slot, const QString& binding);
    void showBindings();
    void search();
    void showCurrent();

    KeymapStore& m_store;
    QComboBox* m_keymaps;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QLabel* m_conflicts;
    QLabel* m_noMatch = nullptr;
    std::array<BindingButton*, 2> m_recorders{};
};

} // namespace sightline
