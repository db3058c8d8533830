#include "core/scene/mounts.h"
#include "core/session/session.h"
#include "tests/support/dialogs.h"
#include "tests/support/scene_checks.h"
#include "tests/ui/tools_window.h"
#include "ui/outliner/outliner_delegate.h"
#include "ui/outliner/outliner_view.h"
#include "ui/shell/editor.h"

#include <QComboBox>
#include <QDockWidget>
#include <QUndoStack>

namespace sightline::test {

/// A reconstruction with two cameras, and a recording along X, in the window.
class CameraGroupsTest : public QObject {
    Q_OBJECT

    using Item = OutlinerRows::Item;
    enum : NodeId { Scan = 1, Points, Cameras, Run };
    enum : PresetId { Left = 1, Right };

    const Scratch m_scratch;
    std::optional<ToolsWindow> m_app;
    OutlinerView* m_outliner = nullptr;

    const Scene& scene() const { return m_app->document.scene(); }
    glm::dvec3 eyeOf(PresetId id) const { return scene().cameras.find(id)->camera.pose().position; }

    QPoint spot(const Item& item, QRect OutlinerRowLayout::* piece = &OutlinerRowLayout::name) const {
        const OutlinerRows& rows = m_outliner->rows();
        const int row = rows.rowOf(item);
        return (OutlinerRowLayout(m_outliner->visualRect(rows.index(row)), rows.rows().at(row).depth).*piece).center();
    }

    void click(const QPoint& at) const { QTest::mouseClick(m_outliner->viewport(), Qt::LeftButton, {}, at); }

    template <typename Widget>
    Widget* inObjectPanel(const QString& name) const {
        const auto found = m_app->window.findChild<QDockWidget*>("objectDock")->findChildren<Widget*>(name);
        const auto shown = std::ranges::find_if(found, &QWidget::isVisible);
        return shown == found.end() ? throw std::logic_error("the Object panel does not show it") : *shown;
    }

    void type(const QString& field, const QString& text) const {
        auto* widget = inObjectPanel<QWidget>(field);
        widget->setFocus(Qt::TabFocusReason);
        QTest::keyClick(widget, Qt::Key_Delete);
        QTest::keyClicks(widget, text);
        QTest::keyClick(widget, Qt::Key_Return);
    }

    /// Whether a pixel near the point is much redder than it is green.
    bool isRedAt(const glm::dvec3& point) const {
        m_app->settle();
        const glm::ivec2 middle = m_app->pixelOf(point);
        const QImage patch = m_app->viewport.grab({middle.x - 3, middle.y - 3, 7, 7}).toImage();
        for (int y = 0; y < patch.height(); ++y)
            for (int x = 0; x < patch.width(); ++x)
                if (qRed(patch.pixel(x, y)) > qGreen(patch.pixel(x, y)) + 60)
                    return true;
        return false;
    }

private slots:
    void initTestCase() {
        m_scratch.write("scan/cameras.txt", "1 PINHOLE 64 48 50 50 32 24\n");
        m_scratch.write("scan/images.txt", "1 1 0 0 0 1 0 3 1 left.jpg\n\n2 1 0 0 0 -1 0 3 1 right.jpg\n\n");
        m_scratch.write("scan/points3D.txt", "1 -2 -1 0 9 9 9 0\n2 2 1 1 9 9 9 0\n");
        m_app.emplace();
        m_outliner = m_app->window.findChild<OutlinerView*>();
        showPanel(m_app->editor, "object");
    }

    void cleanupTestCase() { m_app.reset(); }

    void init() {
        Scene scene = openedScene(m_scratch.path("scan"));
        setUp(scene, yUp);
        std::vector<Preset> frames;
        for (int i = 0; i <= 40; ++i)
            frames.push_back({.camera = {.rig = Fps{{0.1 * i - 2, 2, 0}}}, .time = i});
        addCameraGroup(scene, "Run", 0, scene.cameras.add(frames));
        scene.nodes.edit(Run).cameraColor = {1, 0, 0};
        m_app->show(scene, {.rig = Orbit{{0, 2, 9}, {0, 1, 0}}});
    }

    void camerasFollowATypedRotationAndItsUndo() {
        const CameraSet before = scene().cameras;
        m_app->document.select({{Scan}});
        type("Rotation Y", "90");
        VERIFY_CLOSE(eyeOf(Left), glm::dvec3(-3, 0, 1), 1e-12);
        m_app->document.undoStack().undo();
        QVERIFY(scene().cameras == before);
    }

    void aTypedScaleKeepsProportions() {
        m_app->document.select({{Scan}});
        type("Scale X", "3");
        VERIFY_CLOSE(glm::dmat3(scene().nodes[Scan].transform), glm::dmat3(3), 1e-12);
        VERIFY_CLOSE(eyeOf(Right), glm::dvec3(3, 0, -9), 1e-12);
    }

    void aRecordingIsALineInItsColourUntilItsEyeIsShut() {
        const glm::dvec3 between(-1.75, 2, 0);
        QVERIFY(isRedAt(between));
        m_app->clickAt(m_app->pixelOf(between));
        QCOMPARE(m_app->document.selection().presets.size(), 1U);
        QCOMPARE(m_outliner->rows().markOf({Run}), OutlinerRows::Mark::HoldsSelected);

        m_app->document.select({});
        click(spot({Run}, &OutlinerRowLayout::eye));
        QVERIFY(!isRedAt(between));
        m_app->clickAt(m_app->pixelOf(between));
        QVERIFY(m_app->document.selection().empty());
    }

    void aCameraIsListedInItsGroupAndDraggedOntoAnObject() {
        m_app->document.select({{Cameras}});
        click(spot({Cameras}, &OutlinerRowLayout::branch));
        QTest::mousePress(m_outliner->viewport(), Qt::LeftButton, {}, spot({0, Right}));
        QTest::mouseMove(m_outliner->viewport(), spot({Points}));
        QTest::mouseRelease(m_outliner->viewport(), Qt::LeftButton, {}, spot({Points}));
        QCOMPARE(scene().cameras.find(Right)->mount.node, Points);
        VERIFY_CLOSE(eyeOf(Right), glm::dvec3(1, 0, -3), 1e-12);
        QCOMPARE(m_outliner->rows().rowOf({0, Right}), m_outliner->rows().rowOf({Points}) + 1);
    }

    void theObjectPanelEditsASelectedCameraWithinItsParent() {
        m_app->editor.session.transform({{Scan}}, {.shift = {10, 0, 0}});
        m_app->document.select({.presets = {Left}});
        type("Position X", "0.5");
        VERIFY_CLOSE(eyeOf(Left), glm::dvec3(10.5, 0, -3), 1e-12);
        type("Name", " eye");
        VERIFY_CONTAINS(QString::fromStdString(scene().cameras.find(Left)->name), "eye");

        auto* parent = inObjectPanel<QComboBox>("Parent");
        QCOMPARE(parent->currentText().trimmed(), "Cameras");
        QTest::keyClick(parent, Qt::Key_Up);
        QCOMPARE(scene().cameras.find(Left)->mount.node, Points);
        VERIFY_CLOSE(eyeOf(Left), glm::dvec3(10.5, 0, -3), 1e-12);
    }

    void duplicatingAndDeletingTakeEachCameraOnceAndSpareLockedOnes() {
        const size_t count = scene().cameras.presets().size();
        m_app->document.select({{Scan}, {Left}});
        m_app->trigger("edit.duplicate");
        QCOMPARE(scene().cameras.presets().size(), count + 2);
        m_app->trigger("edit.delete");
        QCOMPARE(scene().cameras.presets().size(), count);

        click(spot({Scan}, &OutlinerRowLayout::lock));
        m_app->document.select({.presets = {Left}});
        m_app->trigger("edit.delete");
        QVERIFY(scene().cameras.find(Left));
    }

    void exportsOfferTheModelsOwnCoordinates_data() {
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("chosen");
        QTest::addColumn<QString>("written");
        QTest::newRow("GLB") << "file.exportGlb" << "out.glb" << "out.glb";
        QTest::newRow("cameras") << "file.exportCameras" << "out.json" << "out.json";
        QTest::newRow("data set") << "file.exportDataSet" << "." << "dataset/transforms.json";
    }

    void exportsOfferTheModelsOwnCoordinates() {
        QFETCH(QString, action);
        QFETCH(QString, chosen);
        QFETCH(QString, written);
        m_app->document.select({{Scan}});
        type("Rotation X", "90");
        DialogEntries entries{{"Coordinates", "Those of scan"}};
        if (action != "file.exportGlb")
            entries.emplace_back("Cameras", "Group: scan / Cameras");
        const Scratch scratch;
        const DialogUser user(entries, scratch.path(chosen.toStdString()));
        m_app->trigger(action);
        m_app->settle();
        VERIFY_CONTAINS(user.summary(), "coordinates of “scan”");
        const CameraSet cameras = openedScene(scratch.path(written.toStdString())).cameras;
        QCOMPARE(cameras.presets().size(), action == "file.exportGlb" ? 43U : 2U);
        VERIFY_CLOSE(cameras.presets()[0].camera.pose().position, glm::dvec3(-1, 0, -3), 1e-6);
    }
};

SIGHTLINE_TEST(CameraGroupsTest)

} // namespace sightline::test

#include "camera_groups_test.moc"

#include <algorithm>
