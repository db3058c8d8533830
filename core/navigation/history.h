#pragma once

#include "core/navigation/vantage.h"

#include <deque>

namespace sightline {

/// The places where a pane came to rest, as in a web browser.
class History {
public:
    explicit History(const Vantage& start = {}) : m_visited{start} {}

    const Vantage& current() const { return m_visited[m_index]; }
    /// A new place drops those that lay ahead.
    void visit(const Vantage& vantage);
    void replaceCurrent(const Vantage& vantage) { m_visited[m_index] = vantage; }

    /// `steps` is negative for back.
    bool canGo(int steps) const { return m_index + steps >= 0 && m_index + steps < std::ssize(m_visited); }
    void go(int steps) { m_index += canGo(steps) ? steps : 0; }

private:
    std::deque<Vantage> m_visited;
    std::ptrdiff_t m_index = 0;
};

} // namespace sightline
