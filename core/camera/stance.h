#pragma once

namespace sightline {

/// Jumping and crouching in flight. It is a height to add to the eye's own, so both end exactly where they began.
class Stance {
public:
    static constexpr double jumpHeight = 0.6; ///< Metres.
    static constexpr double jumpSeconds = 0.7;
    static constexpr double crouchDepth = 0.7;
    static constexpr double crouchSeconds = 0.2;

    /// Does nothing in mid-air.
    void jump();
    void crouch(bool down) { m_crouching = down; }
    void advance(double seconds);

    /// Metres along the world's up.
    double height() const;
    bool atRest() const { return m_jumpLeft == 0 && m_crouched == (m_crouching ? 1 : 0); }

private:
    double m_jumpLeft = 0; ///< From 1 at take-off to 0.
    double m_crouched = 0; ///< From 0 standing to 1.
    bool m_crouching = false;
};

} // namespace sightline
