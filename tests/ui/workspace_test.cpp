#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "core/scene/demo.h"
#include "tests/support/window.h"
#include "ui/shell/actions.h"
#include "ui/shell/tasks.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QScopeGuard>
#include <QSettings>
#include <QTimer>
#include <QUndoStack>
#include <QWindow>

namespace sightline::test {

class WorkspaceTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const std::filesystem::path m_model = m_scratch.write("wall.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n");

    /// Runs `work`, clicks that button in the question that it asks, and returns the question.
    static QString answering(const QString& button, const std::function<void()>& work) {
        QString question;
        QTimer watcher;
        connect(&watcher, &QTimer::timeout, [&] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                question = box->text();
                for (QAbstractButton* each : box->buttons())
                    if (each->text().remove('&') == button)
                        each->click();
            }
        });
        watcher.start(10);
        work();
        return question;
    }

    static void dropOn(TestWindow& test, const std::filesystem::path& file) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(toQt(file))});
        QT_IGNORE_DEPRECATIONS(QDragEnterEvent enter(QPoint(), Qt::CopyAction, &data, Qt::LeftButton, {});)
        QApplication::sendEvent(&test.window, &enter);
        QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&test.window, &drop);
        QApplication::processEvents();
        test.settle();
    }

private slots:
    void aSceneReopensLookingThroughItsPreset() {
        TestWindow test({.preset = "Stairs"});
        QVERIFY(test.window.workspace().saveAs(m_scratch.path("stairs.sightline")));
        test.editor.session.open({m_scratch.path("stairs.sightline")});
        test.settle();
        QCOMPARE(test.viewpoint.lookingThrough(), test.document.scene().cameras.find("Stairs")->id);

        test.trigger("camera.walk");
        test.editor.session.open({m_model});
        test.settle();
        QVERIFY(!test.viewpoint.controls().walk);
    }

    void whatIsStillBeingTypedIsSavedAndAskedAbout() {
        TestWindow test;
        const NodeId id = test.document.hierarchy().children(0).front();
        test.document.select({{id}});
        auto* dock = test.window.findChild<QDockWidget*>("objectDock");
        dock->raise();
        auto* name = dock->findChild<QLineEdit*>("Name");
        QTRY_VERIFY(name->isVisible());
        const auto type = [&](const QString& text) {
            name->setFocus();
            name->selectAll();
            QTest::keyClicks(name, text);
        };
        type("Cellar");
        QVERIFY(test.window.workspace().saveAs(m_scratch.path("typed.sightline")));
        QCOMPARE(test.document.scene().nodes[id].name, std::string("Cellar"));
        QVERIFY(test.document.undoStack().isClean());
        type("Attic");
        QVERIFY(answering("Cancel", [&] { test.window.close(); }).startsWith("Save your changes"));
    }

    void aFileDoesNotReplaceTheSceneBehindADialog() {
        TestWindow test;
        const Scene before = test.document.scene();
        test.editor.session.open({m_model});
        QDialog dialog(&test.window);
        dialog.open();
        test.editor.tasks.running().front().queue->wait();
        QTest::qWait(50);
        QVERIFY(test.document.scene() == before);
        dialog.reject();
        test.settle();
        QVERIFY(test.document.scene() != before);
    }

    void onlyTheCamerasOfACamerasFileAreAdded() {
        const auto demo = m_scratch.path("demo.sightline");
        writeSceneFile(demo, demoScene(), {});
        const TestWindow test({.files = {m_model}, .cameras = demo});
        QCOMPARE(countsOf(*test.document.renderScene()).triangles, 1U);
        QVERIFY(test.document.scene().cameras.find("Stairs"));
    }

    void saveReopenRecall() {
        const auto path = m_scratch.path("work.sightline");
        Camera door;
        Camera last;
        {
            TestWindow test({{m_model}});
            test.drag({300, 200}, {340, 230});
            test.settle();
            QVERIFY(!test.window.isWindowModified()); // Looking around is not work.
            door = test.viewpoint.camera();
            test.trigger("preset.save");
            QVERIFY(test.window.isWindowModified());
            test.trigger("camera.ortho2d");
            test.settle();
            last = test.viewpoint.camera();
            QVERIFY(test.window.workspace().saveAs(path));
            QVERIFY(!test.window.isWindowModified());
        }
        TestWindow test({}, true);
        auto* recent = test.window.findChild<QMenu*>("recentFiles");
        emit recent->aboutToShow();
        recent->actions().first()->trigger();
        test.settle();
        QVERIFY(test.viewpoint.camera() == last);
        QTest::keyClick(&test.viewport, Qt::Key_1);
        test.settle();
        QVERIFY(test.viewpoint.camera() == door);
    }

    void unsavedWorkIsAskedAbout() {
        TestWindow test({{m_model}});
        test.trigger("preset.save");
        const Scene work = test.document.scene();
        VERIFY_CONTAINS(answering("Cancel", [&] { test.window.close(); }), "wall");
        VERIFY_CONTAINS(answering("Cancel", [&] { test.trigger("file.new"); }), "wall");
        QVERIFY(test.window.isVisible() && test.document.scene() == work);
        answering("Don’t Save", [&] { test.trigger("file.new"); });
        QVERIFY(test.document.scene().nodes.empty());
    }

    void theSceneAfterARecoveredOneIsClean() {
        TestWindow test;
        test.editor.session.adopt({.path = "a[*]b"}, {}, true);
        QCOMPARE(test.window.windowHandle()->title(), "a[*]b*");
        answering("Don’t Save", [&] { test.window.workspace().openEmpty(); });
        QCOMPARE(test.window.windowHandle()->title(), "Untitled");
    }

    void repeatedOpensAndReloadsOutdateEachOtherButImportsDoNot() {
        TestWindow test({{m_model}});
        Session& session = test.editor.session;
        const auto wantedOfFive = [&](const std::function<void()>& command) {
            for (int i = 0; i < 5; ++i)
                command();
            const auto wanted = std::ranges::count(test.editor.tasks.running(), false, &Tasks::Task::abandoned);
            test.settle();
            return wanted;
        };
        QCOMPARE(wantedOfFive([&] { session.open({m_model}); }), 1);
        QCOMPARE(wantedOfFive([&] { session.reload(m_model, m_model); }), 1);
        QCOMPARE(wantedOfFive([&] { session.import({m_model}); }), 5);
        QCOMPARE(countsOf(*test.document.renderScene()).triangles, 6U);
        test.document.undoStack().setClean();
    }

    void failuresCostNothing() {
        TestWindow test({{m_model}});
        const Scene before = test.document.scene();
        test.editor.session.open({m_scratch.write("cut.glb", "glTF\2")});
        test.settle();
        VERIFY_CONTAINS(test.lastMessage(), "cut.glb");
        test.editor.session.open({m_model});
        test.editor.tasks.cancelLatest();
        test.settle();
        QVERIFY(test.document.scene() == before);
        test.editor.session.import({m_model});
        test.editor.session.open({m_scratch.path("cut.glb")});
        test.settle();
        QCOMPARE(countsOf(*test.document.renderScene()).triangles, 2U);

        test.trigger("preset.save");
        QVERIFY(!test.window.workspace().saveAs(m_scratch.path("no/such/folder.sightline")));
        VERIFY_CONTAINS(test.lastMessage(), "choose another name or place");
        QVERIFY(test.window.isWindowModified());
    }

    void twoWindowsDoNotOverwriteEachOther() {
        const auto path = m_scratch.path("shared.sightline");
        TestWindow first({{m_model}});
        QVERIFY(first.window.workspace().saveAs(path));
        const TestWindow second({{path}});
        VERIFY_CONTAINS(second.lastMessage(), "another window");
        first.trigger("preset.save");
        first.trigger("file.save");
        const std::string theirs = readText(path);
        VERIFY_CONTAINS(answering("Cancel", [&] { second.trigger("file.save"); }), "changed by another");
        QCOMPARE(readText(path), theirs);
    }

    void aDropReplacesTheDemoAndJoinsAModel() {
        TestWindow test;
        dropOn(test, m_model);
        QCOMPARE(countsOf(*test.document.renderScene()).triangles, 1U);
        dropOn(test, m_model);
        QCOMPARE(countsOf(*test.document.renderScene()).triangles, 2U);
    }

    void layoutAndThemePersist() {
        {
            TestWindow test({{m_model}});
            test.trigger("panel.presets");
            test.trigger("view.lightTheme");
            QVERIFY(test.window.close());
        }
        const TestWindow test({{m_model}}, true);
        QVERIFY(test.window.findChild<QDockWidget*>("presetsDock")->isHidden());
        QVERIFY(!theme().dark);
    }

    void choosingAPanelBringsItForwardBeforeItHidesIt() {
        // Qt keeps a panel that is behind a tab outside the window.
        const auto inFront = [](const QWidget* dock) { return dock->isVisible() && dock->geometry().right() >= 0; };
        for (const bool restored : {false, true}) {
            TestWindow test({{m_model}}, restored);
            for (const QString id : {"world", "matrices", "object", "camera"}) {
                const QWidget* panel = test.window.findChild<QDockWidget*>(id + "Dock");
                QTRY_VERIFY(!inFront(panel));
                test.trigger("panel." + id);
                QTRY_VERIFY(inFront(panel));
            }
            const auto* camera = test.window.findChild<QDockWidget*>("cameraDock");
            test.trigger("panel.camera");
            QVERIFY(camera->isHidden());
            test.trigger("panel.camera");
            QTRY_VERIFY(inFront(camera));
            QVERIFY(test.window.close());
        }
    }

    void aModelOpenedByARelativePathIsSavedBesideIt() {
        const auto model = m_scratch.write("site/hut.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n");
        const auto goBack = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QDir::setCurrent(toQt(model.parent_path().parent_path()));
        const TestWindow test({{std::filesystem::path("site/hut.obj")}});
        QStringList offered;
        QTimer watcher;
        connect(&watcher, &QTimer::timeout, [&] {
            if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
                offered = dialog->selectedFiles();
                dialog->reject();
            }
        });
        watcher.start(10);
        test.trigger("file.save");
        QCOMPARE(offered, QStringList{QDir::current().filePath("site/hut.sightline")});
    }

    void aFormatKeepsTheSpellingOfItsName() {
        const TestWindow test({{m_model}});
        test.trigger("preset.save");
        bool listed = false;
        QTimer watcher;
        connect(&watcher, &QTimer::timeout, [&] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                listed = dialog->findChild<QComboBox*>("Format")->findText("glTF") >= 0;
                dialog->reject();
            }
        });
        watcher.start(10);
        test.trigger("file.exportCameras");
        QVERIFY(listed);
    }

    void theMessagesButtonFetchesItsPanelFromBehindAnother() {
        const TestWindow test({{m_model}});
        test.trigger("panel.messages");
        test.trigger("panel.timeline");
        const QWidget* log = test.window.findChild<QDockWidget*>("messagesDock")->widget();
        QTRY_VERIFY(log->visibleRegion().isEmpty());
        test.window.findChild<QAbstractButton*>("messagesButton")->click();
        QTRY_VERIFY(!log->visibleRegion().isEmpty());
    }

    void newLetsGoOfTheOldScene() {
        TestWindow test({{m_model}});
        const std::weak_ptr mesh = test.document.renderScene()->instances.at(0).geometry;
        test.trigger("preset.save");
        test.document.select({{1}});
        test.trigger("edit.duplicate");
        test.settle();
        QVERIFY(test.viewpoint.picker().renderScene());
        answering("Don’t Save", [&] { test.trigger("file.new"); });
        QTRY_VERIFY_WITH_TIMEOUT(mesh.expired(), 30'000);
    }

    void everyActionAndControlExplainsItself() {
        const TestWindow test({{m_model}});
        QHash<QKeySequence, QString> owners;
        for (const Actions::Entry& entry : test.editor.actions.all()) {
            QVERIFY2(!entry.spec.menu.isEmpty() && !entry.spec.tip.isEmpty(), qPrintable(entry.spec.id));
            QVERIFY2(entry.spec.icon.isEmpty() || QFile::exists(":/icons/" + entry.spec.icon + ".svg"),
                     qPrintable(entry.spec.icon));
            for (const QKeySequence& keys : entry.action->shortcuts())
                QVERIFY2(std::exchange(owners[keys], entry.spec.id).isEmpty(), qPrintable(keys.toString()));
        }
        for (const QWidget* widget : test.window.findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool control = (button && !button->text().isEmpty()) || qobject_cast<const QLineEdit*>(widget) ||
                                 qobject_cast<const QComboBox*>(widget);
            QVERIFY2(!control || !widget->toolTip().isEmpty(),
                     qPrintable(widget->objectName() + widget->accessibleName() + widget->metaObject()->className()));
        }
    }
};

SIGHTLINE_TEST(WorkspaceTest)

} // namespace sightline::test

#include "workspace_test.moc"
