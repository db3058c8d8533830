#pragma once

#include "ui/outliner/outliner_rows.h"
#include "ui/shell/editor.h"

#include <QTableView>
#include <QTimer>

namespace sightline {

struct Change;
struct Selection;

/// The scene's tree. The selection is the document's own; Qt's selection model is not used.
class OutlinerView : public QTableView {
    Q_OBJECT
public:
    explicit OutlinerView(const Editor& editor);

    const OutlinerRows& rows() const { return *m_rows; }
    void search(const QString& text);
    /// All that are listed; during a search, the matches.
    void selectAll() override;
    /// Opens an editor on the name of what was selected last.
    void renameSelected();
    /// Off screen it does no work, and catches up when it comes back.
    void setOnScreen(bool onScreen);

signals:
    void nodeDoubleClicked();
    void presetDoubleClicked(const sightline::Preset& preset);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    using Item = OutlinerRows::Item;

    struct Press {
        QPoint at;
        Item item;
        bool dragging = false;
    };

    void followChange(const Change& change);
    void followSelection();
    /// Returns whether there was a fold arrow, an eye or a lock at the point.
    bool pressButton(const QPoint& at, Qt::KeyboardModifiers modifiers);
    void selectRow(int row, Qt::KeyboardModifiers modifiers);
    void select(Selection selection);
    /// None for a row that is out of date, or for empty space.
    std::optional<Item> itemAt(int row) const;
    /// A node if any is selected. None if nothing is.
    std::optional<Item> selectedLast() const;
    void stepSideways(bool inwards);
    void drop(NodeId parent);
    void endPress();

    Editor m_editor;
    OutlinerRows* m_rows;
    bool m_onScreen = false;
    bool m_selecting = false; ///< The selection is being changed from here, so the list must stay still.
    Item m_anchor;            ///< Where a range starts.
    Item m_current;           ///< Where the arrow keys go on from.
    std::optional<Press> m_press;
    QTimer m_edgeScroll;
};

} // namespace sightline
