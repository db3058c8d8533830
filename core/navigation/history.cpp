#include "core/navigation/history.h"

namespace sightline {

void History::visit(const Vantage& vantage) {
    constexpr size_t longest = 200;
    if (vantage.camera == current().camera) {
        replaceCurrent(vantage);
        return;
    }
    m_visited.resize(m_index + 1);
    m_visited.push_back(vantage);
    if (m_visited.size() > longest)
        m_visited.pop_front();
    m_index = std::ssize(m_visited) - 1;
}

} // namespace sightline
