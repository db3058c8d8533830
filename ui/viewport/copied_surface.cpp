#include "ui/viewport/gl_surface.h"
#include "ui/viewport/render_thread.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QWidget>

#include <utility>

namespace sightline {
namespace {

/// The window waits this long for a picture. So a quick one shows along with the input that caused it, and input that
/// comes meanwhile takes no core away from drawing. A slow one, or a shader to compile, does not hold up the window.
constexpr std::chrono::milliseconds patienceForPicture{50};

class CopiedGlSurface : public QWidget, public GlSurface {
public:
    explicit CopiedGlSurface(Calls calls) : GlSurface(std::move(calls)) { setAttribute(Qt::WA_OpaquePaintEvent); }

    QWidget& widget() override { return *this; }

    void requestFrame() override {
        m_requested = true;
        update();
    }

    std::future<QImage> take(Snapshot snapshot) override {
        return m_thread.take(std::move(snapshot), [this](const QString& cause) {
            QMetaObject::invokeMethod(this, [this, cause] { fail(cause); }, Qt::QueuedConnection);
        });
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        attempt([this] { fetchPicture(); });
        QPainter painter(this);
        if (m_picture.size() != pixels())
            painter.fillRect(rect(), theme().viewportBottom);
        m_picture.setDevicePixelRatio(devicePixelRatioF());
        painter.drawImage(0, 0, m_picture);
    }

private:
    QSize pixels() const { return size() * devicePixelRatioF(); }
    bool outdated() const { return m_requested || m_picture.size() != pixels(); }

    void fetchPicture() {
        if (!m_coming.valid() && outdated()) {
            m_requested = false;
            m_coming = m_thread.draw(m_calls.plan(pixels()), pixels());
        }
        if (m_coming.valid() && m_coming.wait_for(patienceForPicture) == std::future_status::ready) {
            RenderThread::Drawn drawn = m_coming.get();
            m_picture = std::move(drawn.picture);
            m_calls.drawn(drawn.exact);
        }
        if (!m_coming.valid())
            QMetaObject::invokeMethod(this, m_calls.shown, Qt::QueuedConnection);
        if (m_coming.valid() || outdated())
            update();
    }

    RenderThread m_thread{this};
    std::future<RenderThread::Drawn> m_coming;
    QImage m_picture;
    bool m_requested = false;
};

} // namespace

std::unique_ptr<GlSurface> GlSurface::copied(Calls calls) {
    return std::make_unique<CopiedGlSurface>(std::move(calls));
}

} // namespace sightline
