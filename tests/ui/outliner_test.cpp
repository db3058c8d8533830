#include "core/scene/edits.h"
#include "core/scene/shapes.h"
#include "tests/support/window.h"
#include "ui/outliner/outliner_delegate.h"
#include "ui/outliner/outliner_view.h"
#include "ui/shell/actions.h"

#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QUndoStack>

namespace sightline::test {

class OutlinerTest : public QObject {
    Q_OBJECT

    using Ids = std::vector<NodeId>;
    enum : NodeId { Room = 1, Chair, Table, Garden, Bench };

    std::unique_ptr<TestWindow> m_window;
    OutlinerView* m_view = nullptr;

    Document& document() const { return m_window->document; }
    const NodeTable& nodes() const { return document().scene().nodes; }

    Ids listed() const {
        Ids ids;
        for (const OutlinerRows::Row& row : m_view->rows().rows())
            ids.push_back(row.id);
        return ids;
    }

    QPoint spot(NodeId id, QRect OutlinerRowLayout::* piece = &OutlinerRowLayout::name) const {
        const int row = m_view->rows().rowOf({id});
        const OutlinerRowLayout layout(m_view->visualRect(m_view->rows().index(row)),
                                       m_view->rows().rows().at(row).depth);
        return (layout.*piece).center();
    }

    void click(const QPoint& at, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseClick(m_view->viewport(), Qt::LeftButton, modifiers, at);
    }

    void dragTo(const QPoint& from, const QPoint& to) const {
        QTest::mousePress(m_view->viewport(), Qt::LeftButton, {}, from);
        QTest::mouseMove(m_view->viewport(), to);
    }

    void release(const QPoint& at) const { QTest::mouseRelease(m_view->viewport(), Qt::LeftButton, {}, at); }

private slots:
    void initTestCase() {
        m_window = std::make_unique<TestWindow>();
        m_view = m_window->window.findChild<OutlinerView*>();
    }

    void cleanupTestCase() { m_window.reset(); }

    void init() {
        Scene scene;
        for (const auto& [name, parent] : {std::pair<const char*, NodeId>{"Room", 0},
                                           {"Chair", Room},
                                           {"Table", Room},
                                           {"Garden", 0},
                                           {"Bench chair", Garden}}) {
            Node node = shapeNode({}, {scene.nodes.nextId(), 0, 0});
            node.name = name;
            node.parent = parent;
            scene.nodes.add(node);
        }
        document().reset(scene);
    }

    void clicksUnfoldSelectAndExtend() {
        QCOMPARE(listed(), (Ids{Room, Garden}));
        click(spot(Room, &OutlinerRowLayout::branch));
        QCOMPARE(listed(), (Ids{Room, Chair, Table, Garden}));
        click(spot(Chair));
        click(spot(Garden), Qt::ShiftModifier);
        QCOMPARE(document().selection().nodes, (Ids{Chair, Table, Garden}));
        click(spot(Table), Qt::ControlModifier);
        QCOMPARE(document().selection().nodes, (Ids{Chair, Garden}));
        click(spot(Garden));
        QCOMPARE(document().selection().nodes, Ids{Garden});
    }

    void arrowKeysWalkTheTree() {
        click(spot(Room));
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Down})
            QTest::keyClick(m_view, key);
        QCOMPARE(document().selection().nodes, Ids{Table});
        QTest::keyClick(m_view, Qt::Key_Left);
        QCOMPARE(document().selection().nodes, Ids{Room});
        QTest::keyClick(m_view, Qt::Key_End);
        QCOMPARE(document().selection().nodes, Ids{Garden});
    }

    void aSelectionMadeElsewhereIsRevealed() {
        document().select({{Bench}});
        QCOMPARE(listed(), (Ids{Room, Garden, Bench}));
        QCOMPARE(m_view->rows().markOf({Bench}), OutlinerRows::Mark::Selected);
    }

    void eyeAndLockAreEditsThatSelectNothing() {
        click(spot(Room, &OutlinerRowLayout::eye));
        click(spot(Garden, &OutlinerRowLayout::lock));
        QVERIFY(nodes()[Room].hidden && nodes()[Garden].locked && document().selection().empty());
        QCOMPARE(document().undoStack().text(0), "Hide Room");
        QCOMPARE(document().renderScene()->instances.size(), 2U);
    }

    void searchListsMatchesAndEnterSelectsThem() {
        auto* search = m_window->window.findChild<QLineEdit*>("outlinerSearch");
        search->setFocus();
        QTest::keyClicks(search, "CHAIR");
        QCOMPARE(listed(), (Ids{Room, Chair, Garden, Bench}));
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(document().selection().nodes, (Ids{Chair, Bench}));
    }

    void aNameIsTypedInPlace() {
        click(spot(Garden));
        QTest::keyClick(m_view, Qt::Key_F2);
        auto* field = m_view->findChild<QLineEdit*>();
        QVERIFY(field);
        QTest::keyClicks(field, "<b>Hedge");
        QTest::keyClick(field, Qt::Key_Return);
        QTRY_COMPARE(nodes()[Garden].name, "<b>Hedge");
        QCOMPARE(document().undoStack().count(), 1);
    }

    void draggingReparentsInPlace() {
        document().select({{Chair}});
        dragTo(spot(Chair), spot(Garden));
        release(spot(Garden));
        QCOMPARE(nodes()[Chair].parent, Garden);
        QCOMPARE(worldTransform(nodes(), Chair)[3].x, 3);

        dragTo(spot(Garden), spot(Chair));
        release(spot(Chair));
        VERIFY_CONTAINS(m_window->lastMessage(), "inside itself");

        const QPoint emptySpace(60, m_view->viewport()->height() - 12);
        dragTo(spot(Chair), emptySpace);
        QTest::keyClick(m_view, Qt::Key_Escape);
        release(emptySpace);
        QCOMPARE(nodes()[Chair].parent, Garden);
        dragTo(spot(Chair), emptySpace);
        release(emptySpace);
        QCOMPARE(nodes()[Chair].parent, 0U);
    }

    void theContextMenuActsOnTheRowUnderThePointer() {
        QTest::mouseClick(m_view->viewport(), Qt::RightButton, {}, spot(Garden));
        QContextMenuEvent request(QContextMenuEvent::Mouse, spot(Garden), {});
        QApplication::sendEvent(m_view->viewport(), &request);
        auto* menu = m_view->findChild<QMenu*>();
        QVERIFY(menu);
        QCOMPARE(document().selection().nodes, Ids{Garden});
        menu->setActiveAction(m_window->editor.actions.find("edit.group"));
        QTest::keyClick(menu, Qt::Key_Return);
        QCOMPARE(nodes()[nodes()[Garden].parent].name, "Group");
    }

    void aHundredThousandScatteredSelectedRowsAreListed() {
        Scene scene;
        Ids everyOther;
        for (int i = 0; i < 100'000; ++i)
            if (const NodeId id = scene.nodes.add({.name = "Node " + std::to_string(i)}); i % 2 == 0)
                everyOther.push_back(id);
        document().reset(scene);
        document().select({everyOther});
        m_view->scrollToBottom();
        click(spot(100'000), Qt::ControlModifier);
        QCOMPARE(document().selection().nodes.size(), 50'001U);
    }
};

SIGHTLINE_TEST(OutlinerTest)

} // namespace sightline::test

#include "outliner_test.moc"
