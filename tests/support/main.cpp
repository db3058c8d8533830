#include "tests/support/test.h"
#include "ui/main_window.h"

#include <QApplication>

#include <clocale>
#include <iostream>
#include <map>

namespace sightline::test {
namespace {

std::map<QString, std::function<std::unique_ptr<QObject>()>>& testClasses() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> classes;
    return classes;
}

/// Only the tests under ui/ need a display.
std::unique_ptr<QCoreApplication> applicationFor(const QString& name, int& argc, char** argv) {
    if (!name.startsWith("ui/"))
        return std::make_unique<QCoreApplication>(argc, argv);
    configureApplication();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    return std::make_unique<QApplication>(argc, argv);
}

} // namespace

bool registerTest(const char* file, std::function<std::unique_ptr<QObject>()> make) noexcept {
    testClasses()[QString(file).replace('\\', '/').section("tests/", -1).remove("_test.cpp")] = std::move(make);
    return true;
}

QString errorOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

} // namespace sightline::test

int main(int argc, char** argv) {
    using namespace sightline::test;
    const auto found = testClasses().find(argc > 1 ? argv[1] : "");
    if (found == testClasses().end()) {
        std::cerr << "usage: sightline_tests NAME [Qt Test's arguments]\n";
        for (const auto& each : testClasses())
            std::cerr << "  " << each.first.toStdString() << '\n';
        return 2;
    }
    const QTemporaryDir home; // Keeps the user's own settings and autosaves out of reach.
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
        qputenv(name, home.path().toUtf8());
    qputenv("SIGHTLINE_GL_DEBUG", "1"); // Any OpenGL error ends the test.
    qputenv("RC_PARAMS", qgetenv("RC_PARAMS").prepend("seed=1 "));
    const auto application = applicationFor(found->first, argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    QStringList arguments = QCoreApplication::arguments();
    arguments.removeAt(1);
    return QTest::qExec(found->second().get(), arguments);
}
