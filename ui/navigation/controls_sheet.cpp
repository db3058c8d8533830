#include "ui/navigation/controls_sheet.h"

#include "ui/navigation/keymap_store.h"
#include "ui/shell/actions.h"
#include "ui/viewport/hints.h"
#include "ui/widgets/form_rows.h"
#include "ui/widgets/theme.h"

#include <QDialog>
#include <QTextBrowser>

namespace sightline {
namespace {

/// Builds the sheet as a table of four columns.
class ControlsSheetText {
public:
    ControlsSheetText(const Keymap& keymap, const Actions& actions) : m_keymap(keymap) {
        addMouse();
        addHeldKeys();
        addShortcuts(actions);
    }

    QString html() const { return "<table width='100%' cellspacing='0' cellpadding='2'>" + m_rows + "</table>"; }

private:
    static QString tr(const char* text) { return QObject::tr(text); }

    static QString cell(const QString& text, const QString& style) {
        return QString("<td width='25%' style='%1'>").arg(style) + text.toHtmlEscaped() + "</td>";
    }

    void addHeading(const QStringList& titles) {
        m_rows += "<tr>";
        for (int column = 0; column < 4; ++column)
            m_rows +=
                cell(titles.value(column), "padding-top: 12px; font-weight: 600; color: " + theme().accent.name());
        m_rows += "</tr>";
    }

    static QString keysCell(const QString& keys) { return cell(keys, "font-weight: 600"); }
    static QString verbCell(const QString& verb) { return cell(verb, "color: " + theme().dimText.name()); }

    void addRow(const QString& keys, const QStringList& verbByMode) {
        if (keys.isEmpty())
            return;
        m_rows += "<tr>" + keysCell(keys);
        for (int mode = 0; mode < 3; ++mode)
            m_rows += verbCell(verbByMode.value(mode, verbByMode.last()));
        m_rows += "</tr>";
    }

    void addMouse() {
        addHeading({tr("Mouse"), tr("FPS"), tr("Orbit"), tr("2D")});
        for (const ControlInfo& each : allControls())
            if (const Control control = each.control; isDragId(each.id))
                addRow(
                    m_keymap.bindingsOf(control).join(", "),
                    {dragVerb(control, Mode::Fps), dragVerb(control, Mode::Orbit), dragVerb(control, Mode::Ortho2d)});
        addRow(tr("Wheel, pinch"), {wheelVerb(Mode::Fps), wheelVerb(Mode::Orbit), wheelVerb(Mode::Ortho2d)});
        addRow(tr("Two-finger scroll"), {tr("pan")});
        addRow(tr("Click"), {tr("select, or walk to a floor"), tr("select")});
        addRow(tr("Double-click"), {tr("go there")});
        addRow(tr("Esc"), {tr("cancel the gesture")});
    }

    void addHeldKeys() {
        const QString looking = tr(", during %1").arg(firstBindings(m_keymap, {Control::Look}));
        if (m_keymap.keysNeedLook)
            addHeading({tr("Held keys") + looking, tr("FPS"), tr("Orbit"), tr("2D")});
        else
            addHeading({tr("Held keys"), tr("FPS"), tr("Orbit") + looking, tr("2D")});
        using enum Control;
        addRow(firstBindings(m_keymap, {Forward, Left, Back, Right}), {tr("move"), tr("move"), tr("pan")});
        addRow(firstBindings(m_keymap, {Down, Up}), {tr("down, up"), tr("down, up"), tr("rotate")});
        addRow(firstBindings(m_keymap, {RollLeft, RollRight}), {tr("roll"), tr("roll"), tr("rotate")});
        addRow(firstBindings(m_keymap, {Jump, Crouch}), {tr("jump, crouch"), tr("jump, crouch"), ""});
        addRow(firstBindings(m_keymap, {Faster}), {tr("faster")});
    }

    void addShortcuts(const Actions& actions) {
        for (const QString menu : {"Camera", "View", "Edit", "Add", "File", "Help"}) {
            QStringList cells;
            for (const Actions::Entry& entry : actions.all())
                if (const QStringList keys = m_keymap.bindings.value(entry.spec.id);
                    !keys.isEmpty() && entry.spec.menu.section('/', 0, 0) == menu)
                    cells << keysCell(keys.join(", ")) + verbCell(QString(entry.spec.text).remove("…"));
            if (!cells.isEmpty())
                addHeading({menu});
            const qsizetype half = (cells.size() + 1) / 2;
            for (qsizetype row = 0; row < half; ++row)
                m_rows += "<tr>" + cells[row] + cells.value(half + row) + "</tr>";
        }
    }

    const Keymap& m_keymap;
    QString m_rows;
};

} // namespace

QDialog* makeControlsSheet(const KeymapStore& store, const Actions& actions, QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("controlsSheet");
    dialog->resize(780, 640);
    auto* text = new QTextBrowser;
    text->setAccessibleName(QObject::tr("Controls"));
    text->document()->setDocumentMargin(16);
    columnIn(dialog, {text});
    const auto refresh = [dialog, text, &store, &actions] {
        dialog->setWindowTitle(QObject::tr("Controls: %1 keymap").arg(store.keymap().name));
        text->setHtml(ControlsSheetText(store.keymap(), actions).html());
    };
    QObject::connect(&store, &KeymapStore::changed, dialog, refresh);
    refresh();
    return dialog;
}

} // namespace sightline
