#include "core/io/files.h"
#include "core/io/inputs.h"
#include "core/io/panorama_file.h"
#include "core/session/session.h"
#include "tests/support/dialogs.h"
#include "tests/support/rendered.h"
#include "tests/support/scene_checks.h"
#include "tests/support/window.h"
#include "ui/shell/actions.h"
#include "ui/shell/workspace.h"
#include "ui/world/sky_dial.h"

#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>
#include <QToolButton>
#include <QUndoStack>

namespace sightline::test {

class WorldTabTest : public QObject {
    Q_OBJECT

    std::optional<TestWindow> m_app;
    Scratch m_scratch;

    template <typename Widget>
    Widget* control(const QString& name) const {
        return m_app->window.findChild<QDockWidget*>("worldDock")->findChild<Widget*>(name);
    }

    void choose(const QString& name, const QString& text) const {
        auto* box = control<QComboBox>(name);
        QVERIFY(box->isVisible() && box->findText(text) >= 0);
        emit box->activated(box->findText(text));
    }

    const Scene& scene() const { return m_app->document.scene(); }
    const Daylight& daylight() const { return scene().environment.daylight; }
    int steps() const { return m_app->document.undoStack().index(); }
    void recall(const char* name) const { m_app->viewpoint.recall(*scene().cameras.find(name), false); }

    /// Presses at the first place and moves through the others, without letting go.
    static void hold(QWidget* widget, const QList<QPointF>& places) {
        QTest::mousePress(widget, Qt::LeftButton, {}, places.front().toPoint());
        for (const QPointF& place : places.mid(1)) {
            QMouseEvent event(QEvent::MouseMove, place, widget->mapToGlobal(place), Qt::NoButton, Qt::LeftButton, {});
            QApplication::sendEvent(widget, &event);
        }
    }

    std::filesystem::path panoramaFile(std::string_view name) const {
        return m_scratch.write(name, exrOf({4, 2}, std::vector(8, glm::vec3(1, 2, 3))));
    }

private slots:
    void initTestCase() { m_app.emplace(); }

    void init() {
        m_app->show(wallAndCrate(), {.rig = Fps{}});
        showPanel(m_app->editor, "world");
    }

    void cleanupTestCase() { m_app.reset(); }

    void rowsShowOnlyWhenTheyApplyAndKeepTheirValues() {
        QVERIFY(!control<QLineEdit>("Time of day")->isVisible());
        choose("Light", "Sky");
        m_app->type("Place X", "48.2, 16.37");
        choose("Background", "Plain colour");
        m_app->trigger("view.shaded");
        m_app->settle();
        QCOMPARE(steps(), 4);
        QCOMPARE(control<QScrollArea>({})->verticalScrollBar()->maximum(), 0);

        choose("Light", "Colour");
        QVERIFY(!control<QLineEdit>("Place X")->isVisible() && !control<SkyDial>("skyDial")->isVisible());
        m_app->editor.session.save(m_scratch.path("kept.sightline"));
        const Daylight saved = openedScene(m_scratch.path("kept.sightline")).environment.daylight;
        QVERIFY(saved.latitude == 48.2 && saved.longitude == 16.37);
    }

    void timesAndDatesAreTypedAsPeopleWriteThem() {
        choose("Light", "Sky");
        QCOMPARE(control<QLineEdit>("Time of day")->text(), "14:30");
        for (const auto& [text, hour] : std::initializer_list<std::pair<const char*, double>>{{"7:45", 7.75},
                                                                                              {"6.30 PM", 18.5},
                                                                                              {"12 am", 0},
                                                                                              {"915", 9.25},
                                                                                              {"16", 16},
                                                                                              {"25:00", 16},
                                                                                              {"8:75", 16}}) {
            m_app->type("Time of day", text);
            QCOMPARE(daylight().hour, hour);
        }
        for (const auto& [text, date] :
             std::initializer_list<std::pair<const char*, glm::ivec3>>{{"2003-10-17", {2003, 10, 17}},
                                                                       {"21 jun", {2003, 6, 21}},
                                                                       {"February 29, 2024", {2024, 2, 29}},
                                                                       {"31 Apr", {2024, 2, 29}}}) {
            m_app->type("Date", text);
            QVERIFY2(glm::ivec3(daylight().year, daylight().month, daylight().day) == date, text);
        }
    }

    void theSunSlidesAlongItsPathOrIsPulledAway() {
        choose("Light", "Sky");
        m_app->type("Date", "2025-03-20");
        auto* dial = control<SkyDial>("skyDial");
        // At the equinox the sun stands due south at 90° less the latitude; at Greenwich at 12:07.
        const QPointF noon = dial->placeOf({180, 45});
        hold(dial, {dial->placeOf({90, 0}), noon});
        VERIFY_CLOSE(daylight().hour, 12.12, 0.1);
        QVERIFY(!daylight().sun && steps() == 2);
        QTest::mouseRelease(dial, Qt::LeftButton, {}, noon.toPoint());
        QCOMPARE(steps(), 3);

        hold(dial, {noon, dial->placeOf({30, 20})});
        VERIFY_CLOSE(daylight().sun.value_or(glm::dvec2(0)), glm::dvec2(30, 20), 0.1);
        QTest::keyClick(dial, Qt::Key_Escape);
        QTest::mouseRelease(dial, Qt::LeftButton);
        QVERIFY(!daylight().sun && steps() == 3);

        hold(dial, {QPointF(dial->width() / 2.0, 8), QRectF(dial->rect()).center() + QPointF(70, 0)});
        QTest::mouseRelease(dial, Qt::LeftButton);
        QVERIFY(daylight().north == 90 && !daylight().sun && steps() == 4);
    }

    void theExposureSliderIsLiveAndOneStep() {
        auto* slider = control<QSlider>("exposureSlider");
        const QPointF middle = QRectF(slider->rect()).center();
        hold(slider, {middle, middle + QPointF(10, 0), middle + QPointF(500, 0)});
        QVERIFY(scene().environment.exposure == 4 && steps() == 0);
        QTest::mouseRelease(slider, Qt::LeftButton);
        QCOMPARE(steps(), 1);
        m_app->type("Exposure", "-7");
        QVERIFY(scene().environment.exposure == -7 && slider->value() == slider->minimum());
    }

    void aPresetKeepsItsOwnWorld() {
        const auto* heading = control<QLabel>("Own World heading");
        auto* own = control<QCheckBox>("Own World");
        QVERIFY(!own->isEnabled());
        recall("Right");
        own->click();
        QCOMPARE(heading->text(), "World of “Right”");
        m_app->viewpoint.setCamera({.rig = Fps{{1, 1, 1}}});
        choose("Light", "Sky");
        m_app->trigger("view.clay");
        QVERIFY(scene().environment == Environment() && scene().renderSettings.style == Style::Clay);
        QVERIFY(scene().cameras.find("Right")->environment->kind == Environment::Kind::Sky);
        QVERIFY(m_app->document.environmentInView().kind == Environment::Kind::Sky);

        // The saved view is no preset, and still knows whose world it has.
        m_app->window.workspace().saveAs(m_scratch.path("own.sightline"));
        recall("Front");
        QVERIFY(heading->text() == "World of the scene" && !own->isChecked());
        QCOMPARE(control<QComboBox>("Light")->currentText(), "Studio");
        m_app->editor.session.open({m_scratch.path("own.sightline")});
        m_app->settle();
        QCOMPARE(heading->text(), "World of “Right”");

        own->click();
        QVERIFY(m_app->document.environmentInView() == Environment());
        m_app->editor.session.undo();
        QVERIFY(own->isChecked() && m_app->document.environmentInView().kind == Environment::Kind::Sky);
    }

    void aSavedViewsStyleThatNoPresetHasGivesWay() {
        m_app->viewpoint.startWith(Preset{.renderSettings = RenderSettings{.style = Style::Clay}});
        QVERIFY(m_app->editor.actions.find("view.clay")->isChecked());
        m_app->trigger("view.materials");
        QVERIFY(m_app->document.renderSettingsInView().style == Style::Materials && steps() == 0);
        QVERIFY(m_app->editor.actions.find("view.materials")->isChecked());
    }

    void aPanoramaIsChosenOrDropped() {
        {
            const DialogUser user({}, panoramaFile("park.exr"));
            m_app->trigger("file.panorama");
        }
        m_app->settle();
        QVERIFY(scene().environment.kind == Environment::Kind::Panorama && steps() == 1);
        QCOMPARE(control<QAbstractButton>("file.panorama.button")->text(), "park.exr");

        m_app->window.workspace().drop({m_scratch.write("bad.hdr", "no picture")});
        m_app->settle();
        VERIFY_CONTAINS(m_app->lastMessage(), "bad.hdr");
        QCOMPARE(steps(), 1);

        control<QAbstractButton>("Forget Panorama")->click();
        QVERIFY(!scene().environment.panorama);

        m_app->document.undoStack().setIndex(0);
        m_app->window.workspace().openEmpty();
        m_app->window.workspace().drop({panoramaFile("beach.exr"), m_scratch.write("table.gltf", tableGltf())});
        m_app->settle();
        QVERIFY(scene().environment.panorama && scene().environment.panorama->texel(0, 0) == glm::vec3(1, 2, 3));
        QCOMPARE(m_app->editor.session.source().filename(), "table.gltf");
    }

    void whatIsNewIsShadedAndWhatWasSavedIsAsItWas() {
        const auto* menu = m_app->window.findChild<QToolButton*>("qualityMenu");
        const auto opened = [&](const std::filesystem::path& file) {
            m_app->editor.session.open({file});
            m_app->settle();
            return menu->text();
        };
        QCOMPARE(opened(m_scratch.write("table.gltf", tableGltf())), "Shaded");
        QVERIFY(!m_app->editor.session.modified());
        QCOMPARE(opened(sourcePath("tests/fixtures/scene-v1/defaults.sightline")), "Draft");
        m_app->trigger("file.new");
        QCOMPARE(menu->text(), "Shaded");

        QTest::keyClick(&m_app->viewport, Qt::Key_1, Qt::AltModifier);
        QVERIFY(scene().renderSettings.quality == Quality::Draft && menu->text() == "Draft");
        m_app->editor.session.undo();
        QCOMPARE(menu->text(), "Shaded");

        Session script;
        script.open({m_scratch.path("table.gltf")});
        QVERIFY(script.scene().renderSettings.quality == Quality::Draft);
    }

    void aClickFocuses() {
        showPanel(m_app->editor, "camera");
        const Lens& lens = m_app->viewpoint.destination().lens;
        m_app->trigger("camera.focus");
        QTest::mouseClick(&m_app->viewport, Qt::LeftButton, {}, QPoint(40, 300));
        VERIFY_CLOSE(lens.focusDistance.value_or(0), 5.0, 1e-5); // The wall's depth, not its distance.
        QVERIFY(lens.fNumber && m_app->document.selection().empty());
        QVERIFY(!m_app->editor.actions.find("camera.focus")->isChecked());
        m_app->type("F-number", "1.4");
        m_app->type("Focus", "2.5");
        QVERIFY(lens.fNumber == 1.4 && lens.focusDistance == 2.5);
    }

    void anAddedPictureIsAnInput() {
        const std::filesystem::path picture = m_scratch.write("plan.png", twoPixelPng());
        {
            const DialogUser user({}, picture);
            m_app->trigger("add.image");
        }
        m_app->settle();
        VERIFY_CONTAINS(errorOf([&] { refuseToReplaceInput(scene(), picture); }), "plan.png");
    }
};

SIGHTLINE_TEST(WorldTabTest)

} // namespace sightline::test

#include "world_test.moc"
