#include "core/render/ground_shadow.h"

#include "core/render/shadow_lookup.h"
#include "core/render/shadow_maps.h"

#include <algorithm>

namespace sightline {
namespace {

constexpr int groundSide = 128;

/// Three box blurs each way, which come close to a Gaussian.
void blurGround(std::vector<float>& values, int radius) {
    std::vector<float> turned(values.size());
    for (int round = 0; round < 6; ++round) {
        for (int y = 0; y < groundSide; ++y) {
            const auto at = [&](int x) { return x >= 0 && x < groundSide ? values[y * groundSide + x] : 0; };
            float sum = 0;
            for (int x = -radius; x < groundSide; ++x) {
                sum += at(x + radius) - at(x - radius - 1);
                if (x >= 0)
                    turned[x * groundSide + y] = sum / static_cast<float>(2 * radius + 1);
            }
        }
        values.swap(turned);
    }
}

/// From the heights of the lowest surfaces above the ground, as parts of the render scene's size.
std::vector<uint8_t> groundDarkness(const std::vector<float>& heights) {
    std::vector<float> contact;
    std::vector<float> broad;
    for (const float height : heights) {
        contact.push_back(std::exp(-height / 0.03F));
        broad.push_back(std::exp(-height / 0.4F));
    }
    blurGround(contact, 1);
    blurGround(broad, 5);
    std::vector<uint8_t> darkness(heights.size());
    for (size_t i = 0; i < heights.size(); ++i)
        darkness[i] = static_cast<uint8_t>(255 * std::clamp(0.3F * contact[i] + 0.45F * broad[i], 0.0F, 1.0F));
    return darkness;
}

} // namespace

void GroundShadow::make(Gpu& gpu, const RenderScene& renderScene, const DrawSource& source) {
    m_darkness = {};
    const double size = renderScene.bounds.diagonal();
    if (size == 0)
        return;
    View view = viewAlong(renderScene.up, renderScene.up, renderScene.bounds, groundSide);
    view.focal *= 0.72; // Room for the blur.
    const double ground = -reachAlong(renderScene.bounds, renderScene.up);

    std::vector<float> heights = casterDepths(gpu, renderScene, view, source);
    for (float& value : heights)
        value = static_cast<float>((value - ground) / size);
    m_view = view;
    m_darkness = plainTexture(GL_R8, groundSide, groundSide, GL_LINEAR, groundDarkness(heights).data());
    for (int corner = 0; corner < 4; ++corner)
        m_corners[corner] = view.unproject(view.size * glm::dvec2(corner & 1, corner < 2), ground - 0.001 * size);
}

void GroundShadow::apply(const Program& program, const Eye& eye) const {
    bindTexture(PictureUnit, m_darkness);
    program.set("toDarkness", glm::mat4(toTextureOf(m_view, eye)));
}

void GroundShadow::draw(Programs& programs, const Eye& eye) const {
    const bool fromAbove =
        eye.view.orthographic ? eye.direction(eye.view.pose.front()).y < 0 : eye.point(m_corners[0]).y < 0;
    if (m_darkness == 0 || !fromAbove)
        return;
    std::array<glm::vec4, 4> corners{};
    std::ranges::transform(m_corners, corners.begin(),
                           [&](const glm::dvec3& corner) { return eye.toClip * glm::dvec4(eye.point(corner), 1); });
    GlSwitches{.depthTest = true, .depthClamp = true, .blend = true}.apply();
    bindTexture(PictureUnit, m_darkness);
    programs.use("ground_shadow").set("corners", corners);
    programs.drawQuad();
}

} // namespace sightline
