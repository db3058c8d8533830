#include "core/io/files.h"
#include "tests/support/blocks.h"
#include "tests/support/dialogs.h"
#include "tests/support/scene_checks.h"
#include "tests/support/window.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QPushButton>
#include <QToolTip>
#include <QWindow>

namespace sightline::test {

/// Keys and clicks go to the window, as the system's do, so that Qt decides who has the focus and what is a shortcut.
class TypingTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::unique_ptr<TestWindow> m_test;

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::keyClick(m_test->window.windowHandle(), key, modifiers);
    }

    void click(const QWidget& widget) const {
        QTest::mouseClick(m_test->window.windowHandle(), Qt::LeftButton, {},
                          widget.mapTo(&m_test->window, widget.rect().center()));
    }

    NumberField& field(const QString& name) const {
        const auto all = m_test->window.findChild<QDockWidget*>("cameraDock")->findChildren<NumberField*>(name);
        return **std::ranges::find_if(all, &QWidget::isVisible);
    }

    /// With no Enter after it.
    void type(const QString& name, std::string_view text) const {
        click(field(name));
        for (const char letter : text)
            QTest::keyClick(m_test->window.windowHandle(), letter);
    }

    const std::vector<Preset>& presets() const { return m_test->document.scene().cameras.presets(); }

private slots:
    void initTestCase() { m_test = std::make_unique<TestWindow>(); }
    void cleanupTestCase() { m_test.reset(); }
    void init() { m_test->show(sceneOfBlocks({{glm::dvec3(-1), glm::dvec3(1)}}), {Fps{{0, 0, 6}}}); }

    void saveViewTakesItByKeyAndByClick() {
        type("Vertical FOV", "20");
        QCOMPARE(m_test->viewpoint.destination().lens.fov, 45.0);
        press(Qt::Key_B, Qt::ControlModifier);
        type("Vertical FOV", "30");
        click(*m_test->window.findChild<QPushButton*>("saveViewButton"));
        QCOMPARE(presets().size(), 2U);
        QCOMPARE(presets()[0].camera.lens.fov, 20.0);
        QCOMPARE(presets()[1].camera.lens.fov, 30.0);

        press(Qt::Key_1); // The field has let go of the keys.
        QCOMPARE(m_test->viewpoint.lookingThrough(), presets()[0].id);
    }

    void exportImageTakesIt() {
        type("Size X", "48x32");
        const DialogUser user({}, m_scratch.path("typed.png"));
        press(Qt::Key_F12);
        m_test->settle();
        QCOMPARE(QImage(toQt(m_scratch.path("typed.png"))).size(), QSize(48, 32));
        m_test->window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_test->window));
    }

    void saveTakesIt() {
        const auto path = m_scratch.path("typed.sightline");
        QVERIFY(m_test->window.workspace().saveAs(path));
        type("Vertical FOV", "20");
        press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(openedFile(path).view->camera.lens.fov, 20.0);
    }

    void aToggleActsAfterIt() {
        type("Yaw", "80");
        press(Qt::Key_F7);
        QCOMPARE(std::get<Ortho2d>(m_test->viewpoint.destination().rig).plane, Plane::Right);
    }

    void aSearchGoesOnAfterAShortcut() {
        auto* search = m_test->window.findChild<QLineEdit*>("outlinerSearch");
        click(*search);
        press(Qt::Key_A);
        press(Qt::Key_B, Qt::ControlModifier);
        press(Qt::Key_M);
        QCOMPARE(presets().size(), 1U);
        QCOMPARE(search->text(), "am");
    }

    void undoIsTheScenesWhereNothingIsTyped() {
        press(Qt::Key_B, Qt::ControlModifier);
        type("Vertical FOV", "2");
        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(presets().size(), 1U);
        press(Qt::Key_Tab);
        press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(presets().empty());
    }

    void whatIsNoNumberIsNamedAlsoWhenAShortcutConfirmsIt() {
        type("Vertical FOV", "1.5.x");
        press(Qt::Key_F6);
        QTest::qWait(600); // A tooltip that was told to hide takes 300 ms.
        QVERIFY(QToolTip::isVisible());
        VERIFY_CONTAINS(QToolTip::text(), "“1.5.x” is not a number");
        QToolTip::hideText();
    }

    void aClickInTheFieldIsNoConfirmation() {
        type("Vertical FOV", "20");
        click(field("Vertical FOV"));
        press(Qt::Key_Escape);
        QCOMPARE(m_test->viewpoint.destination().lens.fov, 45.0);
    }

    void enterGivesTheKeysBackAfterAnotherWindowHadThem() {
        type("Vertical FOV", "20");
        {
            QDialog other(&m_test->window);
            other.show();
            QVERIFY(QTest::qWaitForWindowActive(&other));
        }
        m_test->window.activateWindow();
        QTRY_VERIFY(field("Vertical FOV").hasFocus());
        press(Qt::Key_Return);
        QVERIFY(m_test->viewport.hasFocus());
    }
};

SIGHTLINE_TEST(TypingTest)

} // namespace sightline::test

#include "typing_test.moc"
