#include "core/document/transaction.h"
#include "core/scene/edits.h"
#include "core/support/error.h"
#include "tests/support/blocks.h"
#include "tests/support/test.h"

#include <QUndoStack>

namespace sightline::test {

class TransactionTest : public QObject {
    Q_OBJECT

    Document m_document;
    QUndoStack& m_history = m_document.undoStack();

    static Document::Edit shift(NodeId id, double x) {
        return [=](Scene& scene) { scene.nodes.edit(id).transform[3].x += x; };
    }
    double xOf(NodeId id) const { return m_document.scene().nodes[id].transform[3].x; }
    void import() {
        m_document.add("Import", [](Scene& scene) { return Selection{{addBlock(scene, {9, 0, 0})}}; });
    }

private slots:
    void init() {
        Scene scene;
        addBlock(scene, {0, 0, 0});
        addBlock(scene, {0, 0, 5});
        m_document.reset(scene);
        m_document.select({{1}});
    }

    void anEditDuringAGestureIsAStepOfItsOwn() {
        Transaction drag(m_document);
        drag.preview(shift(1, 1));
        drag.preview(shift(1, 2));
        import();
        QCOMPARE(xOf(1), 2.0);
        QCOMPARE(m_document.selection(), (Selection{{1}}));
        drag.commit("Move");
        QCOMPARE(m_history.count(), 2);
        m_history.undo();
        QVERIFY(xOf(1) == 0 && xOf(3) == 9);
        m_history.undo();
        QVERIFY(xOf(1) == 0 && !m_document.scene().nodes.find(3));
        m_history.setIndex(2);
        QVERIFY(xOf(1) == 2 && xOf(3) == 9);
    }

    void rollingBackKeepsTheOtherEdit() {
        {
            Transaction drag(m_document);
            drag.preview(shift(1, 1));
            import();
        }
        QVERIFY(xOf(1) == 0 && xOf(3) == 9);
        QCOMPARE(m_history.count(), 1);
    }

    void twoGesturesEndApart() {
        Transaction first(m_document);
        Transaction second(m_document);
        first.preview(shift(1, 1));
        second.preview(shift(2, 2));
        first.preview(shift(1, 3));
        first.commit("First");
        QVERIFY(xOf(1) == 3 && xOf(2) == 2);
        second.rollBack();
        QVERIFY(xOf(1) == 3 && xOf(2) == 0);
        QCOMPARE(m_history.count(), 1);
    }

    void undoRollsAGestureBack() {
        import();
        Transaction drag(m_document);
        drag.preview(shift(3, 1));
        m_history.undo();
        QVERIFY(!drag.isOpen());
        drag.commit("Move");
        QVERIFY(m_history.canRedo() && !m_document.scene().nodes.find(3));
    }

    void aRefusedValueKeepsTheLastGoodOne() {
        Transaction scrub(m_document);
        scrub.apply(EditPhase::Scrubbing, "Set", shift(1, 4));
        QCOMPARE(errorOf([&] { scrub.apply(EditPhase::Done, "Set", [](Scene&) { throw Error("no"); }); }), "no");
        QVERIFY(!scrub.isOpen() && xOf(1) == 4 && m_history.count() == 1);
    }

    void whatAViewHidesIsOutsideHistory() {
        import();
        m_history.undo();
        m_document.hideInView({{2}});
        QCOMPARE(m_document.renderScene()->instances.size(), 1U);
        QVERIFY(m_document.isHidden(2) && !m_document.scene().nodes[2].hidden);
        QVERIFY(m_history.isClean() && m_history.canRedo());
        m_document.hideInView({});
        QCOMPARE(m_document.renderScene()->instances.size(), 2U);
    }

    void aPresetsStyleLastsUntilTheScenesIsEdited() {
        m_document.styleInView({.renderSettings = {{.style = Style::Clay}}, .environment = Environment()});
        QVERIFY(m_history.isClean() && m_document.withViewStyle({}).renderSettings->style == Style::Clay);
        m_document.edit("Samples", [](Scene& scene) { scene.renderSettings.samples = 8; });
        QVERIFY(!m_document.withViewStyle({}).renderSettings && m_document.withViewStyle({}).environment);
    }

    void eyesWorkWhileAViewHides() {
        using Ids = std::vector<NodeId>;
        m_document.hideInView({{2}});
        m_document.setHidden("Hide", Ids{1}, true);
        QVERIFY(m_document.renderScene()->instances.empty());
        QCOMPARE(hiddenNodes(m_document.scene().nodes), Ids{1});
        m_history.undo();
        QVERIFY(!m_document.isHidden(1) && m_document.isHidden(2));
        m_document.edit("Delete", [](Scene& scene) { removeNodes(scene, Ids{2}); });
        m_history.undo();
        QVERIFY(m_document.isHidden(2));
        m_document.setHidden("Show", Ids{2}, false);
        QCOMPARE(m_document.renderScene()->instances.size(), 2U);
    }
};

SIGHTLINE_TEST(TransactionTest)

} // namespace sightline::test

#include "transaction_test.moc"
