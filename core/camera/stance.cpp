#include "stance.h"

#include <glm/glm.hpp>

#include <algorithm>

namespace sightline {

void Stance::jump() {
    if (m_jumpLeft == 0)
        m_jumpLeft = 1;
}

void Stance::advance(double seconds) {
    m_jumpLeft = std::max(0.0, m_jumpLeft - seconds / jumpSeconds);
    m_crouched = std::clamp(m_crouched + (m_crouching ? seconds : -seconds) / crouchSeconds, 0.0, 1.0);
}

double Stance::height() const {
    return jumpHeight * 4 * m_jumpLeft * (1 - m_jumpLeft) - crouchDepth * glm::smoothstep(0.0, 1.0, m_crouched);
}

} // namespace sightline
