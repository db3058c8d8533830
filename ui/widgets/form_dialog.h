#pragma once

#include "ui/widgets/property_form.h"

#include <QDialog>

class QLabel;
class QPushButton;

namespace sightline {

/// A form, a line that says what will come of it, and two buttons.
class FormDialog : public QDialog {
public:
    FormDialog(QWidget* parent, const QString& title, const QString& verb);

    void setForm(QWidget* form);
    /// If `summary` throws Error, that is shown instead and the dialog cannot be accepted.
    void showSummary(const std::function<QString()>& summary);

private:
    QLabel* m_summary;
    QPushButton* m_accept = nullptr;
};

/// Lets the user edit `value`, which is left as it was unless they accept. `verb` is on the button.
template <typename T>
bool askForm(QWidget* parent, const QString& title, const QString& verb, Properties<T> properties, T& value,
             const std::type_identity_t<std::function<QString(const T&)>>& summary) {
    T edited = value;
    FormDialog dialog(parent, title, verb);
    PropertyForm<T>* form = nullptr;
    const auto refresh = [&] {
        form->showObjects({&edited, 1});
        dialog.showSummary([&] { return summary(edited); });
    };
    form = new PropertyForm<T>(std::move(properties), [&](const Field&, const auto& edit, EditPhase) {
        edit(edited);
        refresh();
    });
    dialog.setForm(form);
    refresh();
    const bool accepted = dialog.exec() == QDialog::Accepted;
    delete form; // It must not outlive what its callback refers to.
    if (accepted)
        value = std::move(edited);
    return accepted;
}

} // namespace sightline
