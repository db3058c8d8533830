#pragma once

#include <QPushButton>

namespace sightline {

/// Shows one binding. Once clicked, it takes the next key or mouse button as the new one; Escape keeps the old.
class BindingButton : public QPushButton {
    Q_OBJECT
public:
    explicit BindingButton(QWidget* parent = nullptr);

    /// The id tells what kind of binding is wanted.
    void showBinding(const QString& id, const QString& binding);

signals:
    void recorded(const QString& binding);

protected:
    bool event(QEvent* event) override;

private:
    void showText();
    void recordKey(const QKeyEvent& key);
    void finish(const QString& binding);

    QString m_id;
    QString m_binding;
};

} // namespace sightline
