#include "ui/paths/path_player.h"

#include "core/document/document.h"
#include "ui/viewport/viewpoint.h"

#include <QMainWindow>

#include <algorithm>
#include <cmath>

namespace sightline {

PathPlayer::PathPlayer(const Editor& editor) : QObject(&editor.window), m_editor(editor) {
    m_ticker.setInterval(16);
    m_ticker.setTimerType(Qt::PreciseTimer);
    connect(&m_ticker, &QTimer::timeout, this, &PathPlayer::tick);
    connect(&editor.viewpoint, &Viewpoint::changed, this, &PathPlayer::noticeCamera);
    connect(&editor.document, &Document::changed, this, [this](const Change& change) {
        if (change.reset)
            choose(0);
        else if (cameras().paths.size() > change.before.cameras.paths.size() && !m_drag.isOpen())
            choose(std::ranges::mismatch(change.before.cameras.paths, cameras().paths).in2 - cameras().paths.begin());
        else if (change.cameras)
            refresh();
    });
}

const CameraSet& PathPlayer::cameras() const {
    return m_editor.document.scene().cameras;
}

const CameraPath* PathPlayer::path() const {
    return m_index < cameras().paths.size() ? &cameras().paths[m_index] : nullptr;
}

void PathPlayer::choose(size_t index) {
    m_index = index;
    m_key = 0;
    m_time = 0;
    m_riding.reset();
    m_ticker.stop();
    refresh();
}

const Flight* PathPlayer::flight() const {
    if (!path() || path()->keys.empty())
        return nullptr;
    if (!m_flight)
        m_flight = flightOf(cameras(), *path());
    return &*m_flight;
}

void PathPlayer::selectKey(size_t key) {
    m_key = key;
    emit pathChanged();
}

void PathPlayer::seek(double seconds) {
    if (!flight())
        return;
    m_time = std::clamp(seconds, 0.0, flight()->duration());
    const Preset frame = frameAt(cameras(), *path(), *flight(), m_time);
    Viewpoint& viewpoint = m_editor.viewpoint;
    const bool hidesOthers = !m_riding || frame.hidden != m_hidden;
    m_riding.reset();
    m_hidden = frame.hidden;
    if (hidesOthers) // As recalling that key would, so that what plays is what is rendered.
        m_editor.document.hideInView(frame.hidden);
    m_editor.document.styleInView(frame);
    if (viewpoint.piloted() != 0) // Else the flight would drag that preset along.
        viewpoint.pilot(0);
    if (viewpoint.tracked() != 0)
        viewpoint.track(0);
    viewpoint.setCamera(frame.camera);
    viewpoint.setSection(frame.section);
    m_riding = viewpoint.camera();
    emit playheadChanged();
}

void PathPlayer::setPlaying(bool playing) {
    m_ticker.stop();
    if (playing && flight()) {
        seek(m_time < flight()->duration() ? m_time : 0);
        m_sinceTick.start();
        m_ticker.start();
    }
    emit playheadChanged();
}

void PathPlayer::edit(const QString& name, const std::function<void(CameraPath&)>& change, EditPhase phase) {
    const std::vector<CameraPath>& paths = m_editor.document.committed().cameras.paths;
    if (phase == EditPhase::Cancelled || m_index >= paths.size()) {
        m_drag.rollBack();
        return;
    }
    CameraPath edited = paths[m_index];
    change(edited);
    m_drag.apply(phase, name, [before = paths[m_index], edited](Scene& scene) {
        std::ranges::replace(scene.cameras.paths, before, edited);
    });
}

void PathPlayer::editKey(const QString& name, const std::function<void(PathKey&)>& change, EditPhase phase) {
    if (flight())
        edit(name, [&](CameraPath& path) { change(path.keys[m_key]); }, phase);
}

void PathPlayer::removeKey() {
    if (flight())
        edit("Remove Key",
             [this](CameraPath& path) { path.keys.erase(path.keys.begin() + static_cast<ptrdiff_t>(m_key)); });
}

void PathPlayer::shiftKey(int direction) {
    const size_t other = m_key + direction;
    if (!path() || other >= path()->keys.size())
        return;
    edit("Reorder Keys", [&](CameraPath& path) { std::swap(path.keys[m_key].preset, path.keys[other].preset); });
    selectKey(other);
}

void PathPlayer::refresh() {
    m_flight.reset();
    m_index = std::min(m_index, std::max<size_t>(cameras().paths.size(), 1) - 1);
    m_key = path() && !path()->keys.empty() ? std::min(m_key, path()->keys.size() - 1) : 0;
    if (m_time > 0)
        m_time = flight() ? std::min(m_time, flight()->duration()) : 0;
    emit pathChanged();
    emit playheadChanged();
}

void PathPlayer::tick() {
    if (!flight()) {
        setPlaying(false);
        return;
    }
    const double next = m_time + static_cast<double>(m_sinceTick.restart()) / 1000;
    if (!path()->loop && next >= flight()->duration())
        m_ticker.stop();
    seek(path()->loop ? std::fmod(next, flight()->duration()) : next);
}

void PathPlayer::noticeCamera() {
    if (m_riding && *m_riding != m_editor.viewpoint.camera()) {
        m_riding.reset();
        setPlaying(false);
    }
}

} // namespace sightline
