#include "ui/navigation/keymap_dialog.h"

#include "ui/navigation/binding_button.h"
#include "ui/navigation/keymap_store.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

namespace sightline {
namespace {

QPushButton* keymapDialogButton(const QString& text, const QString& name, const QString& tip) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    return button;
}

} // namespace

KeymapDialog::KeymapDialog(KeymapStore& store, QWidget* parent)
    : QDialog(parent), m_store(store), m_keymaps(new QComboBox), m_search(new QLineEdit), m_list(new QTreeWidget),
      m_conflicts(new QLabel) {
    setWindowTitle(tr("Keymap"));
    resize(760, 560);
    m_list->setHeaderLabels({tr("Command"), tr("Binding"), tr("Alternative"), tr("Conflicts with")});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setAccessibleName(tr("Bindings"));
    m_list->setToolTip(tr("Double-click a binding to change it."));
    m_list->header()->resizeSection(0, 280);
    m_list->header()->resizeSection(1, 130);
    m_list->header()->resizeSection(2, 130);
    for (const QString& id : store.ids()) {
        auto* item = new QTreeWidgetItem(m_list, {store.labelOf(id)});
        item->setData(0, Qt::UserRole, id);
        item->setSizeHint(0, {0, 22});
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));

    auto* column = new QVBoxLayout(this);
    column->addLayout(makeHeader());
    column->addWidget(m_list);
    column->addWidget(makeRecorders());
    column->addSpacing(8);
    column->addLayout(makeFooter());

    connect(&store, &KeymapStore::changed, this, &KeymapDialog::showBindings);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &KeymapDialog::showCurrent);
    connect(m_list, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* /*item*/, int clicked) {
        BindingButton* recorder = m_recorders[clicked == 2 ? 1 : 0];
        recorder->setFocus();
        recorder->setChecked(true);
    });
    showBindings();
    m_search->setFocus();
}

QHBoxLayout* KeymapDialog::makeHeader() {
    for (const Keymap& keymap : builtInKeymaps())
        m_keymaps->addItem(keymap.name);
    m_keymaps->setAccessibleName(tr("Keymap"));
    m_keymaps->setToolTip(tr("Whose habits to follow. Each keymap keeps its own changes."));
    m_search->setPlaceholderText(tr("Search commands and bindings"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setToolTip(tr("Show only the rows that hold this text."));
    m_noMatch = new QLabel(tr("No command or binding holds that text."), m_list->viewport());
    m_noMatch->setObjectName("noMatch");
    m_noMatch->setProperty("role", "dim");
    m_noMatch->move(12, 12);
    m_noMatch->hide();
    connect(m_keymaps, &QComboBox::textActivated, &m_store, &KeymapStore::choose);
    connect(m_keymaps, &QComboBox::textActivated, this, &KeymapDialog::search);
    connect(m_search, &QLineEdit::textChanged, this, &KeymapDialog::search);
    auto* row = new QHBoxLayout;
    row->addWidget(m_keymaps);
    row->addWidget(m_search, 1);
    return row;
}

QWidget* KeymapDialog::makeRecorders() {
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    for (const int slot : {0, 1}) {
        const QString name = m_list->headerItem()->text(slot + 1);
        auto* recorder = m_recorders[slot] = new BindingButton;
        recorder->setObjectName(QString("binding%1").arg(slot));
        recorder->setAccessibleName(name);
        auto* clear = keymapDialogButton("×", QString("clear%1").arg(slot), tr("Remove this binding."));
        connect(recorder, &BindingButton::recorded, this, [this, slot](const QString& text) { bind(slot, text); });
        connect(clear, &QPushButton::clicked, this, [this, slot] { bind(slot, {}); });
        row->addWidget(new QLabel(name));
        row->addWidget(recorder, 1);
        row->addWidget(clear);
        row->addSpacing(10);
    }
    auto* reset = keymapDialogButton(tr("Reset"), "reset", tr("Give this command its original bindings."));
    connect(reset, &QPushButton::clicked, this, [this] { m_store.reset(currentId()); });
    row->addWidget(reset);
    return row->parentWidget();
}

QHBoxLayout* KeymapDialog::makeFooter() {
    m_conflicts->setObjectName("conflicts");
    m_conflicts->setTextFormat(Qt::PlainText);
    m_conflicts->setProperty("role", "dim");
    auto* resetAll = keymapDialogButton(tr("Reset All"), "resetAll", tr("Take back every change to this keymap."));
    auto* close = keymapDialogButton(tr("Close"), "close", tr("Changes are already in use."));
    connect(resetAll, &QPushButton::clicked, this, [this] { m_store.reset(); });
    connect(close, &QPushButton::clicked, this, &QDialog::close);
    auto* row = new QHBoxLayout;
    row->addWidget(m_conflicts, 1);
    row->addWidget(resetAll);
    row->addWidget(close);
    return row;
}

QString KeymapDialog::currentId() const {
    return m_list->currentItem()->data(0, Qt::UserRole).toString();
}

void KeymapDialog::bind(int slot, const QString& binding) {
    QStringList bindings = m_store.keymap().bindings.value(currentId());
    bindings.resize(std::max<qsizetype>(bindings.size(), slot + 1));
    bindings[slot] = binding;
    bindings.removeAll(QString());
    bindings.removeDuplicates();
    m_store.rebind(currentId(), bindings);
}

void KeymapDialog::showBindings() {
    const Keymap& keymap = m_store.keymap();
    m_keymaps->setCurrentText(keymap.name);
    int conflicts = 0;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const QString id = item->data(0, Qt::UserRole).toString();
        const QStringList bindings = keymap.bindings.value(id);
        QStringList others;
        for (const QString& other : keymap.conflictsOf(id))
            others << m_store.labelOf(other);
        conflicts += others.isEmpty() ? 0 : 1;
        item->setText(1, bindings.value(0));
        item->setText(2, bindings.mid(1).join(", "));
        item->setText(3, others.join(", "));
        for (const int column : {1, 2, 3})
            item->setForeground(column, others.isEmpty() ? QBrush() : theme().error);
    }
    m_conflicts->setText(conflicts == 0 ? tr("No conflicts. Held keys go by their place on a US keyboard.")
                                        : tr("%1 commands are in conflict, and may not respond.").arg(conflicts));
    showCurrent();
}

/// The buttons below the list must never be for a row that is hidden.
void KeymapDialog::search() {
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const QStringList texts{item->text(0), item->text(1), item->text(2)};
        item->setHidden(texts.filter(m_search->text().trimmed(), Qt::CaseInsensitive).isEmpty());
    }
    QTreeWidgetItem* firstShown = *QTreeWidgetItemIterator(m_list, QTreeWidgetItemIterator::NotHidden);
    if (firstShown && m_list->currentItem()->isHidden())
        m_list->setCurrentItem(firstShown);
    m_recorders[0]->parentWidget()->setEnabled(firstShown != nullptr);
    m_noMatch->setVisible(!firstShown);
}

void KeymapDialog::showCurrent() {
    if (!m_list->currentItem())
        m_list->setCurrentItem(m_list->topLevelItem(0));
    for (const int slot : {0, 1})
        m_recorders[slot]->showBinding(currentId(), m_store.keymap().bindings.value(currentId()).value(slot));
}

} // namespace sightline
