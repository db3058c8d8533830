#include "tests/ui/hands.h"
#include "ui/navigation/keymap_dialog.h"
#include "ui/shell/actions.h"
#include "ui/viewport/keymap.h"

#include <QAbstractButton>
#include <QAction>
#include <QLineEdit>
#include <QSlider>
#include <QTextBrowser>
#include <QTreeWidget>
#include <QUndoStack>

namespace sightline::test {

class KeymapTest : public QObject {
    Q_OBJECT

    std::unique_ptr<HandsOnWindow> m_hands;

    /// A key as X11 reports it: what the layout makes of it, and its key code.
    void sendKey(QEvent::Type type, int key, quint32 code, Qt::KeyboardModifiers modifiers = {}) {
        QKeyEvent event(type, key, modifiers, code, 0, 0);
        QApplication::sendEvent(&m_hands->viewport, &event);
    }

    /// Selects the command, and starts to record its first binding.
    static QAbstractButton* record(const QWidget& dialog, const QString& command) {
        auto* list = dialog.findChild<QTreeWidget*>();
        list->setCurrentItem(list->findItems(command, Qt::MatchEndsWith).value(0));
        auto* recorder = dialog.findChild<QAbstractButton*>("binding0");
        recorder->click();
        return recorder;
    }

private slots:
    void initTestCase() {
        m_hands = std::make_unique<HandsOnWindow>();
        m_hands->showCube({});
    }
    void cleanupTestCase() { m_hands.reset(); }

    void movementKeysGoByTheirPlace() {
        m_hands->viewpoint.setMode(Mode::Fps);
        for (const int letter : {int{Qt::Key_Z}, 0x426}) { // French and Russian, where a US keyboard has W
            sendKey(QEvent::KeyPress, letter, 25);
            QCOMPARE(m_hands->viewpoint.active().held(), (HeldKeys{.move = {1, 0, 0}}));
            sendKey(QEvent::KeyRelease, letter, 25);
            QCOMPARE(m_hands->viewpoint.active().held(), HeldKeys{});
        }
    }

    void shortcutsWorkOnOtherLayouts() {
        Document& document = m_hands->document;
        const Camera door{.rig = Fps{{1, 2, 3}}};
        document.edit("Add", [&](Scene& scene) { scene.cameras.add(Preset{.name = "Door", .camera = door}); });
        sendKey(QEvent::KeyPress, Qt::Key_Ampersand, 10); // French, where a US keyboard has 1
        QCOMPARE(m_hands->viewpoint.destination(), door);

        sendKey(QEvent::KeyPress, Qt::Key_W, 52, Qt::ControlModifier); // French, where a US keyboard has Z
        QCOMPARE(document.undoStack().index(), 1);
        sendKey(QEvent::KeyPress, 0x42f, 52, Qt::ControlModifier); // Russian, which has no Z
        QCOMPARE(document.undoStack().index(), 0);
    }

    void otherKeymapsFollowTheirTools() {
        struct Habit {
            QString keymap;
            Qt::MouseButton orbit;
            Qt::KeyboardModifiers orbitKeys;
            Qt::KeyboardModifiers panKeys;
            Qt::MouseButton dolly;
            Qt::KeyboardModifiers dollyKeys;
            Qt::Key rotateTool;
        };
        const Qt::KeyboardModifiers alt = Qt::AltModifier;
        HandsOnWindow& hands = *m_hands;
        for (const Habit& habit :
             {Habit{
                  "blender", Qt::MiddleButton, {}, Qt::ShiftModifier, Qt::MiddleButton, Qt::ControlModifier, Qt::Key_R},
              Habit{"maya", Qt::LeftButton, alt, alt, Qt::RightButton, alt, Qt::Key_E},
              Habit{"unity", Qt::LeftButton, alt, {}, Qt::RightButton, alt, Qt::Key_E}}) {
            hands.trigger("keymap." + habit.keymap);
            hands.viewpoint.startWith(Preset{});
            const QPoint start = hands.pointOf({0, 0, 1});
            hands.drag(start, start + QPoint(60, 0), habit.dolly, habit.dollyKeys);
            QVERIFY(hands.eye().z < 4);
            hands.drag(start, start + QPoint(-100, 0), habit.orbit, habit.orbitKeys);
            VERIFY_CLOSE(hands.angles().yaw, 30.0, 1e-9);
            hands.drag(start, start + QPoint(30, 40), Qt::MiddleButton, habit.panKeys);
            VERIFY_CLOSE(hands.pixelOf({0, 0, 1}), hands.exact(start + QPoint(30, 40)), 1.5);

            hands.viewpoint.setMode(Mode::Fps);
            hands.trigger("tool.select");
            QTest::mousePress(&hands.viewport, Qt::RightButton, {}, start);
            QVERIFY(hands.hold(Qt::Key_E).y > 0);
            QTest::mouseRelease(&hands.viewport, Qt::RightButton, {}, start);
            QVERIFY(hands.editor.actions.find("tool.select")->isChecked());
            QCOMPARE(hands.hold(habit.rotateTool), glm::dvec3(0));
            QVERIFY(hands.editor.actions.find("tool.rotate")->isChecked());
        }
    }

    void noKeymapComesWithAConflict() {
        for (const QString name : {"blender", "maya", "unity", "sightline"}) {
            m_hands->trigger("keymap." + name);
            const Keymap& keymap = m_hands->viewport.keymap();
            for (const QString& id : keymap.bindings.keys())
                QVERIFY2(keymap.conflictsOf(id).isEmpty(), qPrintable(name + ": " + id));
        }
    }

    void aSliderKeepsItsCursorKeys() {
        m_hands->trigger("view.section");
        const Camera before = m_hands->viewpoint.destination();
        auto* slider = m_hands->viewport.findChild<QSlider*>();
        slider->setFocus();
        QTest::keyClick(slider, Qt::Key_Home);
        QCOMPARE(m_hands->viewpoint.section(), -1.0);
        QCOMPARE(m_hands->viewpoint.destination(), before);
        m_hands->viewpoint.startWith(Preset{});
    }

    void aBoxIsSelectedOnlyWithItsBinding() {
        m_hands->trigger("keymap.edit");
        auto* dialog = m_hands->window.findChild<KeymapDialog*>();
        QTest::mouseClick(record(*dialog, "› Box Select"), Qt::LeftButton, Qt::AltModifier);
        m_hands->document.select({});
        const QPoint middle = m_hands->pointOf({0, 0, 0});
        m_hands->drag(middle, middle + QPoint(40, 40), Qt::LeftButton, Qt::ControlModifier);
        QVERIFY(m_hands->document.selection().empty());
        m_hands->drag(middle, middle + QPoint(40, 40), Qt::LeftButton, Qt::AltModifier);
        QCOMPARE(m_hands->document.selection().nodes.size(), 1U);
    }

    void aSearchLeavesNoHiddenRowToBeChanged() {
        m_hands->trigger("keymap.edit");
        const auto* dialog = m_hands->window.findChild<KeymapDialog*>();
        auto* search = dialog->findChild<QLineEdit*>();
        const auto* recorder = dialog->findChild<QAbstractButton*>("binding0");
        QTest::keyClicks(search, "save view");
        QCOMPARE(recorder->text(), "Ctrl+B");
        QTest::keyClicks(search, "zzz");
        const auto* remark = dialog->findChild<QWidget*>("noMatch");
        QVERIFY(!recorder->isEnabled() && remark->isVisible());
        search->clear();
        QVERIFY(recorder->isEnabled() && !remark->isVisible());
    }

    void anyBindingCanBeChangedAndIsRemembered() {
        m_hands->trigger("keymap.edit");
        const auto* dialog = m_hands->window.findChild<KeymapDialog*>();
        QTest::mouseClick(record(*dialog, "› Dolly"), Qt::RightButton, Qt::AltModifier);
        QTest::keyClick(record(*dialog, "› Jump"), Qt::Key_J);
        QTest::keyClick(record(*dialog, "› Frame Everything"), Qt::Key_J, Qt::ControlModifier);
        QCOMPARE(m_hands->editor.actions.find("view.frameAll")->shortcut(), QKeySequence("Ctrl+J"));
        VERIFY_CONTAINS(dialog->findChild<QWidget*>("conflicts")->property("text").toString(), "No conflicts");

        QTest::keyClick(record(*dialog, "› Frame Selection"), Qt::Key_J);
        VERIFY_CONTAINS(dialog->findChild<QTreeWidget*>()->currentItem()->text(3), "Jump");
        dialog->findChild<QAbstractButton*>("reset")->click();
        QCOMPARE(m_hands->editor.actions.find("view.frameSelection")->shortcut(), QKeySequence("F"));

        m_hands->trigger("camera.smoothing");
        m_hands.reset();
        const TestWindow next({}, true);
        QVERIFY(!next.viewpoint.controls().smoothing);
        QCOMPARE(next.viewport.keymap().controlOf("Alt+Right drag"), Control::Dolly);
        QCOMPARE(next.viewport.keymap().controlOf("J"), Control::Jump);
        next.trigger("help.controls");
        const QString sheet =
            next.window.findChild<QWidget*>("controlsSheet")->findChild<QTextBrowser*>()->toPlainText();
        VERIFY_CONTAINS(sheet, "Alt+Right drag\ndolly");
        VERIFY_CONTAINS(sheet, "Ctrl+J\nFrame Everything");
    }
};

SIGHTLINE_TEST(KeymapTest)

} // namespace sightline::test

#include "keymap_test.moc"
