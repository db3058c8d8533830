#include "ui/widgets/form_dialog.h"

#include "core/support/error.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

namespace sightline {

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& verb)
    : QDialog(parent), m_summary(new QLabel) {
    setWindowTitle(title);
    m_summary->setObjectName("summary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setFixedSize(340, 2 * fontMetrics().lineSpacing() + 4);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_accept = buttons->addButton(verb, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 12, 14, 12);
    layout->setSpacing(8);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(m_summary);
    layout->addWidget(buttons);
    m_accept->setDefault(true); // Only now can it tell the dialog.
}

void FormDialog::setForm(QWidget* form) {
    form->setFixedWidth(m_summary->width());
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, form);
}

void FormDialog::showSummary(const std::function<QString()>& summary) {
    try {
        m_summary->setText(summary());
        m_accept->setEnabled(true);
    } catch (const Error& error) {
        const QString cause = QString::fromUtf8(error.what());
        m_summary->setText(cause.left(1).toUpper() + cause.mid(1) + '.');
        m_accept->setEnabled(false);
    }
    // It only grows, so that the buttons do not jump about.
    m_summary->setFixedHeight(std::max(m_summary->height(), m_summary->heightForWidth(m_summary->width())));
}

} // namespace sightline
