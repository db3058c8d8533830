#pragma once

namespace sightline {

/// An OpenGL 3.3 core context with no window and no display, on a GPU where there is one. It is current on the
/// thread that makes it. This is the only part of rendering that differs between systems.
class HeadlessContext {
public:
    /// Throws an Error that says what to install.
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    /// Needed only where a thread has more than one context. Returns false if this one is lost.
    bool makeCurrent() const;

private:
    bool open(void* display);

    void* m_display = nullptr;
    void* m_context = nullptr;
};

} // namespace sightline
