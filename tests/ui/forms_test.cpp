#include "core/io/files.h"
#include "core/session/session.h"
#include "tests/support/blocks.h"
#include "tests/support/dialogs.h"
#include "tests/support/window.h"
#include "ui/objects/camera_section.h"
#include "ui/shell/actions.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QCheckBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>
#include <QUndoStack>

#include <algorithm>
#include <cmath>
#include <set>

namespace sightline::test {

/// What holds for every field, label and dialog.
class FormsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestWindow> m_test;

    QDockWidget* dock(const QString& id) const { return m_test->window.findChild<QDockWidget*>(id + "Dock"); }
    const glm::dmat4& transform() const { return m_test->document.scene().nodes[1].transform; }

    double number(const QString& panel, const QString& name) const {
        for (const NumberField* field : dock(panel)->findChildren<NumberField*>(name))
            if (field->isVisibleTo(dock(panel)))
                return field->value();
        return NAN;
    }

    glm::dvec3 numbers(const QString& panel, const QString& name) const {
        return {number(panel, name + " X"), number(panel, name + " Y"), number(panel, name + " Z")};
    }

    /// The camera is a 2D one, which has no fields of the same names as the object's.
    void selectTheBlock() const {
        m_test->viewpoint.setCamera({.rig = Ortho2d{}});
        m_test->document.select({{1}});
        dock("object")->raise();
        QTRY_COMPARE(numbers("object", "Scale"), glm::dvec3(1));
    }

    void toggleProportions() const {
        for (QCheckBox* box : dock("object")->findChildren<QCheckBox*>())
            if (box->text() == "Keep proportions")
                box->click();
    }

    /// The folder that the action's file dialog starts in. It is answered with `file`, or cancelled.
    std::filesystem::path startOf(const QString& action, const std::filesystem::path& file = {}) const {
        std::filesystem::path folder;
        QTimer look;
        connect(&look, &QTimer::timeout, [&] {
            const auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            if (dialog && folder.empty())
                folder = fromQt(dialog->directory().absolutePath());
        });
        look.start(0);
        const DialogUser user({}, file);
        m_test->trigger(action);
        m_test->settle();
        return folder;
    }

private slots:
    void initTestCase() { m_test = std::make_unique<TestWindow>(); }
    void cleanupTestCase() { m_test.reset(); }

    void init() {
        m_test->show(sceneOfBlocks({{{0, 0, 0}, {1, 2, 4}}}), {.rig = Fps{{0, 1, 9}}});
        dock("camera")->raise();
    }

    void thePicturesShapeKeepsTheLensAsTyped() {
        for (const char* field : {"Focal length", "Horizontal FOV", "Vertical FOV"}) {
            m_test->type(field, "20");
            for (const auto& [other, text] : {std::pair("Size X", "1920"),
                                              {"Size Y", "1080"},
                                              {"Pixel aspect", "2"},
                                              {"Size X", ""},
                                              {"Pixel aspect", "1"}}) {
                m_test->type(other, text);
                VERIFY_CLOSE(number("camera", field), 20.0, 1e-9);
            }
        }
        m_test->trigger("camera.dollyZoom");
        m_test->type("Focal length", "20");
        const glm::dvec3 eye = m_test->viewpoint.camera().pose().position;
        m_test->type("Size X", "1920, 1080");
        m_test->trigger("camera.dollyZoom");
        QCOMPARE(m_test->viewpoint.camera().pose().position, eye);
        VERIFY_CLOSE(m_test->viewpoint.view().pinhole().focal.x, 1920 * 20.0 / 36, 1e-9);
    }

    void anUpVectorCanBeTypedPartByPart() {
        m_test->type("Up vector X", "2");
        m_test->type("Up vector Y", "3");
        m_test->type("Up vector Z", "6");
        QCOMPARE(numbers("camera", "Up vector"), glm::dvec3(2, 3, 6));
        VERIFY_CLOSE(m_test->document.scene().up, glm::dvec3(2, 3, 6) / 7.0, 1e-12);
    }

    void anglesAndScalesStayAsTyped() {
        selectTheBlock();
        m_test->type("Rotation Y", "90"); // From here on, the transform does not tell X from Z.
        m_test->type("Rotation Z", "30");
        m_test->type("Rotation X", "200");
        m_test->type("Scale X", "-1");
        m_test->type("Scale Y", "-1"); // The same as half a turn.
        m_test->type("Rotation Y", "0");
        QCOMPARE(numbers("object", "Rotation"), glm::dvec3(200, 0, 30));
        QCOMPARE(numbers("object", "Scale"), glm::dvec3(-1, -1, 1));
        VERIFY_CLOSE(glm::dvec3(transform()[0]), -glm::dvec3(std::sqrt(0.75), 0.5, 0), 1e-12);
    }

    void keepProportionsTiesScaleAndDimensions() {
        selectTheBlock();
        m_test->type("Scale X", "3");
        VERIFY_CLOSE(glm::dmat3(transform()), glm::dmat3(3), 1e-12);
        m_test->type("Dimensions Z", "8");
        VERIFY_CLOSE(glm::dmat3(transform()), glm::dmat3(2), 1e-12);
        toggleProportions();
        m_test->type("Scale Y", "5");
        toggleProportions();
        VERIFY_CLOSE(numbers("object", "Scale"), glm::dvec3(2, 5, 2), 1e-12);
    }

    void aLampHangsUnderTheCeilingAndNotUnderATable() {
        m_test->show(
            sceneOfBlocks({{{-5, -1, -5}, {5, 0, 5}}, {{-5, 2.8, -5}, {5, 3, 5}}, {{-1, 0.7, -1}, {1, 0.75, 1}}}),
            {.rig = Fps::lookingAt({0, 1, 4}, {0, 0, 0}, yUp)});
        m_test->trigger("add.pointLight");
        VERIFY_CLOSE(m_test->document.renderScene()->lights.at(0).position, glm::dvec3(0, 2.3, 0), 1e-6);
    }

    void differentControlsHaveDifferentLabels() {
        std::set<QString> actions;
        for (const Actions::Entry& entry : m_test->editor.actions.all())
            if (entry.spec.id != "edit.history") // It shows the panel of that name.
                QVERIFY2(actions.insert(entry.spec.text).second, qPrintable(entry.spec.text));
        // These say the same of the camera and of an object.
        const QStringList alike{"Position", "Rotation", "Height"};
        QStringList ofCamera;
        for (const QLabel* label : dock("camera")->findChildren<QLabel*>())
            ofCamera << label->text();
        for (const QPushButton* button : dock("camera")->findChildren<QPushButton*>())
            ofCamera << button->text();
        const QList<QWidget*> widgets = dock("object")->findChildren<QWidget*>();
        const QWidget* selectedCamera = *std::ranges::find_if(
            widgets, [](const QWidget* each) { return dynamic_cast<const CameraSection*>(each) != nullptr; });
        for (const QWidget* widget : widgets) {
            if (selectedCamera->isAncestorOf(widget) || qobject_cast<const QLineEdit*>(widget))
                continue;
            const QString text = widget->property("text").toString();
            QVERIFY2(text.isEmpty() || alike.contains(text) || !ofCamera.contains(text), qPrintable(text));
        }
    }

    void aSearchWithoutMatchesSaysSo() {
        m_test->trigger("help.commands");
        QWidget* palette = QApplication::activePopupWidget();
        QTest::keyClicks(palette->focusWidget(), "teapot");
        QCOMPARE(palette->findChild<QTreeWidget*>()->topLevelItem(0)->text(0), "No command matches “teapot”.");
        QTest::keyClick(palette->focusWidget(), Qt::Key_Return);
        QVERIFY(palette->isVisible());
        palette->close();
    }

    void eachDialogHasItsOwnFolder() {
        const Scratch scratch;
        const char* triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
        const auto chair = scratch.write("library/chair.obj", triangle);
        m_test->editor.session.open({scratch.write("house/house.obj", triangle)});
        m_test->settle();
        QCOMPARE(startOf("add.model", chair), scratch.path("house"));
        QCOMPARE(startOf("file.exportGlb", scratch.write("out/note.txt", "").parent_path() / "a.glb"),
                 scratch.path("house"));
        QCOMPARE(startOf("add.model"), scratch.path("library"));
        QCOMPARE(startOf("file.exportGlb", scratch.path("out/b.glb")), scratch.path("out"));

        m_test->document.undoStack().setClean();
        m_test->editor.session.open({scratch.write("shed/shed.obj", triangle)});
        m_test->settle();
        QCOMPARE(startOf("file.exportGlb", scratch.path("out/c.glb")), scratch.path("shed"));
    }
};

SIGHTLINE_TEST(FormsTest)

} // namespace sightline::test

#include "forms_test.moc"
