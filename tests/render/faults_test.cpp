#include "tests/render/driver_faults.h"
#include "tests/render/props.h"
#include "tests/support/test.h"

#include <QLibrary>

namespace sightline::test {

/// Without a sound OpenGL context there is an error, and never a wrong picture.
class RenderFaultsTest : public QObject {
    Q_OBJECT

    static QString errorOfPicture(OffscreenRenderer& offscreen) {
        return errorOf(
            [&] { pictureOf(offscreen, Props().add(panelAt({0, 0, 0})), viewTowards({0, 0, 5}, {0, 0, 0})); });
    }

    template <typename Result, typename... Arguments>
    static Result callEgl(const char* name, Arguments... arguments) {
        return reinterpret_cast<Result (*)(Arguments...)>(QLibrary::resolve("EGL", 1, name))(arguments...);
    }

private slots:
    // First, so that the OffscreenRenderer goes when most of OpenGL's functions have never been called.
    void aContextThatIsGoneIsReported() {
        OffscreenRenderer offscreen;
        QCOMPARE(errorOfPicture(offscreen), "");
        void* display = callEgl<void*>("eglGetCurrentDisplay");
        QVERIFY(callEgl<unsigned>("eglDestroyContext", display, callEgl<void*>("eglGetCurrentContext")));
        QVERIFY(callEgl<unsigned>("eglMakeCurrent", display, nullptr, nullptr, nullptr));
        VERIFY_CONTAINS(errorOfPicture(offscreen), "context was lost");
    }

    void soIsAResetOrALackOfMemory() {
        OffscreenRenderer offscreen;
        QCOMPARE(errorOfPicture(offscreen), "");
        resetDriverDuringNextPicture();
        VERIFY_CONTAINS(errorOfPicture(offscreen), "update the driver");
        exhaustMemoryDuringNextPicture();
        VERIFY_CONTAINS(errorOfPicture(offscreen), "out of memory");
    }

    void aLargeUploadDoesNotSwallowALackOfMemory() {
        OffscreenRenderer offscreen;
        QCOMPARE(errorOfPicture(offscreen), "");
        const auto large = panelAt({0, 0, 0}); // Enough for a software renderer to read it in place.
        large->indices.resize(60'000);
        exhaustMemoryDuringNextPicture();
        VERIFY_CONTAINS(errorOf([&] { pictureOf(offscreen, Props().add(large), viewTowards({0, 0, 5}, {0, 0, 0})); }),
                        "out of memory");
    }

    void testsHearOfEveryGlError() {
        const OffscreenRenderer offscreen;
        QVERIFY(epoxy_glIsEnabled(0x92E0)); // GL_DEBUG_OUTPUT
    }

    void withNoUsableOpenGlRenderSaysWhatToInstall() {
        const Scratch scratch;
        const QString output = QString::fromStdString(scratch.path("a.png").string());
        QProcessEnvironment none;
        none.insert("__EGL_VENDOR_LIBRARY_FILENAMES", output);
        QProcessEnvironment old;
        old.insert("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json");
        old.insert("MESA_GL_VERSION_OVERRIDE", "2.1");
        for (const QProcessEnvironment& environment : {none, old}) {
            const Outcome outcome = runSightline({"render", ":demo", "-o", output}, environment);
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.err, "install Mesa");
            QVERIFY(std::filesystem::is_empty(scratch.path()));
        }
    }
};

SIGHTLINE_TEST(RenderFaultsTest)

} // namespace sightline::test

#include "faults_test.moc"
