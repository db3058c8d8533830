#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace sightline {

/// Every bit of the result depends on every bit of the value.
inline uint32_t mixBits(uint32_t value) {
    value = (value ^ (value >> 16)) * 0x7feb352dU;
    value = (value ^ (value >> 15)) * 0x846ca68bU;
    return value ^ (value >> 16);
}

/// The random numbers of one path: pairs of Owen-scrambled Sobol points, each pair in an order of its own (Burley 2020,
/// "Practical Hash-based Owen Scrambling"). They depend on nothing but the arguments, so not on threads.
class Sampler {
public:
    /// Paths with the same `seed` and successive `index` are spread evenly.
    Sampler(uint32_t seed, uint32_t index) : m_seed(seed), m_reversedIndex(reversed(index)) {}

    /// From 0 up to 1. Each use within a path has a `dimension` of its own.
    glm::vec2 pair(uint32_t dimension) const {
        const uint32_t seed = mixBits(m_seed + dimension);
        const uint32_t first = reversed(permuted(m_reversedIndex, seed));
        uint32_t second = first; // Times Pascal's triangle modulo 2, which is Sobol's second matrix.
        second ^= (second & 0xffff0000U) >> 16;
        second ^= (second & 0xff00ff00U) >> 8;
        second ^= (second & 0xf0f0f0f0U) >> 4;
        second ^= (second & 0xccccccccU) >> 2;
        second ^= (second & 0xaaaaaaaaU) >> 1;
        return {fraction(permuted(first, seed * 0x9e3779b9U + 1)), fraction(permuted(second, seed * 0x85ebca6bU + 2))};
    }

    float single(uint32_t dimension) const {
        const uint32_t seed = mixBits(m_seed + dimension);
        return fraction(permuted(reversed(permuted(m_reversedIndex, seed)), seed * 0x9e3779b9U + 1));
    }

private:
    static uint32_t reversed(uint32_t bits) {
        bits = (bits << 24) | ((bits & 0xff00U) << 8) | ((bits >> 8) & 0xff00U) | (bits >> 24);
        bits = ((bits & 0x0f0f0f0fU) << 4) | ((bits >> 4) & 0x0f0f0f0fU);
        bits = ((bits & 0x33333333U) << 2) | ((bits >> 2) & 0x33333333U);
        return ((bits & 0x55555555U) << 1) | ((bits >> 1) & 0x55555555U);
    }

    /// Flips each bit by chance, depending only on lower ones: a permutation of Laine and Karras's kind.
    static uint32_t permuted(uint32_t bits, uint32_t seed) {
        bits ^= bits * 0x3d20adeaU;
        bits += seed;
        bits *= (seed >> 16) | 1;
        bits ^= bits * 0x05526c56U;
        return bits ^ (bits * 0x53a22864U);
    }

    /// Of digits that start at the lowest bit.
    static float fraction(uint32_t digits) { return static_cast<float>(reversed(digits) >> 8) * 0x1p-24F; }

    uint32_t m_seed;
    uint32_t m_reversedIndex;
};

} // namespace sightline
