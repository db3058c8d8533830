#include "core/scene/placement.h"
#include "tests/ui/tools_window.h"
#include "ui/shell/actions.h"
#include "ui/tools/gizmo_layer.h"

#include <QAction>
#include <QDialog>
#include <QLineEdit>
#include <QTimer>
#include <QUndoStack>

namespace sightline::test {

class GizmoTest : public QObject {
    Q_OBJECT

    static constexpr NodeId block = 1;
    static constexpr NodeId table = 2;
    static constexpr glm::dvec3 xAxis{1, 0, 0};

    std::unique_ptr<ToolsWindow> m_window;

    /// A selected block at the origin, and a table beside it.
    ToolsWindow& start(const QString& tool) {
        QFETCH_GLOBAL(Camera, camera);
        Scene scene;
        addBlock(scene, {0, 0, 0});
        addBlock(scene, {-3, 0, 0}, {2, 0.75, 2});
        scene.cameras.add({.name = "Door", .camera = {.rig = Fps{{0, 0, 2}}}});
        m_window->show(scene, camera);
        m_window->document.select({{block}});
        m_window->trigger(tool);
        for (const char* option : {"tool.snap", "tool.snapSurface", "tool.localAxes"})
            m_window->editor.actions.find(option)->setChecked(false);
        return *m_window;
    }

    /// A point of the gizmo, given in arrows from its pivot.
    glm::dvec3 onGizmo(const glm::dvec3& arrows) const {
        const Gizmo gizmo = m_window->layer<GizmoLayer>().gizmo().value();
        return gizmo.pivot + arrows * gizmo.sizeIn(m_window->view());
    }

private slots:
    void initTestCase_data() { ToolsWindow::addCameraRows(); }
    void initTestCase() { m_window = std::make_unique<ToolsWindow>(); }
    void cleanupTestCase() { m_window.reset(); }

    void theGrabbedPointStaysUnderTheCursor() {
        const std::array<std::array<glm::dvec3, 2>, 3> grabsAndShifts{
            {{{{0.9, 0, 0}, {1.5, 0, 0}}}, {{{0, 0, 0.6}, {0, 0, -2}}}, {{{0.44, 0, 0.44}, {1, 0, -3}}}}};
        for (const auto& [arrows, shift] : grabsAndShifts) {
            ToolsWindow& window = start("tool.move");
            const Camera before = window.viewpoint.camera();
            window.dragBetween(onGizmo(arrows), onGizmo(arrows) + shift);
            VERIFY_CLOSE(glm::dvec3(window.worldOf(block)[3]), shift, 1e-9);
            QCOMPARE(window.viewpoint.camera(), before);
            QCOMPARE(window.document.undoStack().count(), 1);
            QCOMPARE(window.document.undoStack().undoText(), "Move");
        }
        ToolsWindow& window = start("tool.move");
        const glm::dvec3 across = window.view().pose.right() + window.view().pose.up();
        window.dragBetween({0, 0, 0}, across);
        VERIFY_CLOSE(glm::dvec3(window.worldOf(block)[3]), across, 1e-9);
    }

    void ringsTurn() {
        ToolsWindow& window = start("tool.rotate");
        const glm::dvec3 grabbed = onGizmo(rotationAbout(yUp, 50) * zUp * Gizmo::ring);
        window.dragBetween(grabbed, rotationAbout(yUp, 70) * grabbed);
        VERIFY_CLOSE(window.worldOf(block), glm::dmat4(rotationAbout(yUp, 70)), 1e-9);
    }

    void scalesAlongAnAxisAndAsAWhole() {
        ToolsWindow& window = start("tool.scale");
        window.dragBetween(onGizmo(xAxis * 0.84), onGizmo(xAxis * 0.84 * 2.5));
        VERIFY_CLOSE(Placement::of(window.worldOf(block)).scale, glm::dvec3(2.5, 1, 1), 1e-9);
        const glm::dvec3 rim = -window.view().pose.right() * Gizmo::outerRing;
        window.dragBetween(onGizmo(rim), onGizmo(rim * 2.0));
        VERIFY_CLOSE(Placement::of(window.worldOf(block)).scale, glm::dvec3(5, 2, 2), 1e-9);
    }

    void readsOutAndEscapeCancels() {
        ToolsWindow& window = start("tool.move");
        const Scene before = window.document.scene();
        const glm::dvec2 end = window.pixelOf(onGizmo(xAxis * 0.9) + xAxis * 1.25);
        window.pull(window.pixelOf(onGizmo(xAxis * 0.9)), end);
        QCOMPARE(window.layer<GizmoLayer>().readout(), "X 1.250 m");
        VERIFY_CLOSE(window.worldOf(block)[3].x, 1.25, 1e-9);
        QTest::keyClick(&window.viewport, Qt::Key_Escape);
        window.mouse(QEvent::MouseButtonRelease, end);
        QCOMPARE(window.document.scene(), before);
        QCOMPARE(window.document.undoStack().count(), 0);
        QCOMPARE(window.selected(), std::vector{block});
    }

    void deletingInTheMiddleOfADragEndsIt() {
        ToolsWindow& window = start("tool.move");
        window.pull(window.pixelOf({0, 0, 0}), window.pixelOf(xAxis));
        window.document.edit("Delete", [](Scene& scene) { scene.nodes.erase(block); });
        window.mouse(QEvent::MouseButtonRelease, window.pixelOf(zUp));
        QCOMPARE(window.document.undoStack().count(), 1);
        QVERIFY(!window.document.scene().nodes.find(block));
    }

    void localAxesFollowTheObject() {
        ToolsWindow& window = start("tool.move");
        const glm::dmat3 turn = rotationAbout(yUp, 30);
        window.document.edit("Turn", [&](Scene& scene) { scene.nodes.edit(block).transform = turn; });
        window.trigger("tool.localAxes");
        window.dragBetween(onGizmo(turn[0] * 0.9), onGizmo(turn[0] * 0.9) + turn[0]);
        VERIFY_CLOSE(glm::dvec3(window.worldOf(block)[3]), turn[0], 1e-9);
    }

    void objectsAndPresetsMoveTogether() {
        ToolsWindow& window = start("tool.move");
        const Preset door = *window.document.scene().cameras.find("Door");
        window.document.select({{block, table}, {door.id}});
        window.dragBetween(onGizmo(xAxis * 0.9), onGizmo(xAxis * 0.9) + xAxis);
        VERIFY_CLOSE(window.worldOf(block)[3].x, 1.0, 1e-9);
        VERIFY_CLOSE(window.worldOf(table)[3].x, -2.0, 1e-9);
        VERIFY_CLOSE(window.document.scene().cameras.find("Door")->camera.pose().position, glm::dvec3(1, 0, 2), 1e-9);
        window.document.undoStack().undo();
        QCOMPARE(*window.document.scene().cameras.find("Door"), door);
    }

    void aPresetThatIsNotShownHasNoGizmo() {
        ToolsWindow& window = start("tool.move");
        window.document.select({.presets = {window.document.scene().cameras.find("Door")->id}});
        QVERIFY(window.layer<GizmoLayer>().gizmo());
        window.trigger("view.cameras");
        const bool stayed = window.layer<GizmoLayer>().gizmo().has_value();
        window.trigger("view.cameras");
        QVERIFY(!stayed);
    }

    void snapsToTheStepsThatWereSet() {
        ToolsWindow& window = start("tool.move");
        QTimer::singleShot(0, [] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            auto* field = dialog->findChild<QLineEdit*>("Move");
            QTest::keyClick(field, Qt::Key_Return);
            field->setText("0,25");
            field->setModified(true);
            QTest::keyClick(field, Qt::Key_Return);
            dialog->accept();
        });
        window.trigger("tool.snapSteps");
        window.dragBetween(onGizmo(xAxis * 0.9), onGizmo(xAxis * 0.9) + xAxis * 0.7, Qt::ControlModifier);
        QCOMPARE(window.worldOf(block)[3].x, 0.75);
        window.trigger("tool.snap");
        window.trigger("tool.next");
        const glm::dvec3 pivot = onGizmo({0, 0, 0});
        const glm::dvec3 arm = onGizmo(rotationAbout(yUp, 50) * zUp * Gizmo::ring) - pivot;
        window.dragBetween(pivot + arm, pivot + rotationAbout(yUp, 40) * arm);
        VERIFY_CLOSE(Placement::of(window.worldOf(block)).rotation, glm::dvec3(0, 45, 0), 1e-9);
    }

    void landsOnSurfacesAndDropsToTheFloor() {
        ToolsWindow& window = start("tool.move");
        window.trigger("tool.snapSurface");
        window.dragBetween({0, 0, 0}, {-3.2, 0.75, 0.4});
        VERIFY_CLOSE(glm::dvec3(window.worldOf(block)[3]), glm::dvec3(-3.2, 0.75, 0.4), 1e-9);
        window.dragBetween(onGizmo(zUp * 0.9), onGizmo(zUp * 0.9) + zUp * 2.0);
        window.trigger("tool.drop");
        VERIFY_CLOSE(glm::dvec3(window.worldOf(block)[3]), glm::dvec3(-3.2, 0, 2.4), 1e-9);
    }

    void lockedObjectsHaveNoGizmo() {
        ToolsWindow& window = start("tool.move");
        window.document.edit("Lock", [](Scene& scene) { scene.nodes.edit(block).locked = true; });
        QVERIFY(!window.layer<GizmoLayer>().gizmo());
    }
};

SIGHTLINE_TEST(GizmoTest)

} // namespace sightline::test

#include "gizmo_test.moc"
