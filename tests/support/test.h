#pragma once

#include "tests/support/places.h"

#include <QTest>
#include <glm/glm.hpp>

#include <functional>
#include <memory>

namespace sightline::test {

bool registerTest(const char* file, std::function<std::unique_ptr<QObject>()> make) noexcept;

/// The greatest difference between two numbers, vectors or matrices; NaN if either holds one.
inline double gap(double a, double b) {
    return std::abs(a - b);
}

template <typename T>
    requires requires { T::length(); }
double gap(const T& a, const T& b) {
    double greatest = 0;
    for (glm::length_t i = 0; i < T::length(); ++i) {
        const double each = gap(a[i], b[i]);
        greatest = each > greatest || std::isnan(each) ? each : greatest;
    }
    return greatest;
}

/// The message of what `work` throws; empty if it throws nothing.
QString errorOf(const std::function<void()>& work);

} // namespace sightline::test

/// After each test class, inside its namespace. The test is named after its file.
#define SIGHTLINE_TEST(Class)                                                                                          \
    const bool registered##Class = sightline::test::registerTest(__FILE__, [] { return std::make_unique<Class>(); });

#define VERIFY_CLOSE(actual, expected, tolerance)                                                                      \
    do {                                                                                                               \
        const double offBy = sightline::test::gap((actual), (expected));                                               \
        QVERIFY2(offBy <= (tolerance), qPrintable(QString(#actual " is off by %1").arg(offBy)));                       \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& whole = (text);                                                                                 \
        QVERIFY2(whole.contains(part), qPrintable("the text is: " + whole));                                           \
    } while (false)

#define SKIP_WITHOUT_PUBLIC_DATA()                                                                                     \
    if (!std::filesystem::exists(sightline::test::publicData()))                                                       \
    QSKIP("the public test files are not in ../shared/data")
