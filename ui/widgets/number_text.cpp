#include "ui/widgets/number_text.h"

#include <QRegularExpression>
#include <QStringList>

#include <cmath>

namespace sightline {

std::vector<double> parseTypedNumbers(QString text, const QString& unit) {
    static const QRegularExpression wrapping(R"(^\s*[A-Za-z_][\w:.]*\s*(?=[(\[{])|[()\[\]{}]|(?<=[\d.])f\b)");
    static const QRegularExpression innerComma(R"((?<![^\d\s-]),(?=\d))");
    static const QRegularExpression commaRun(R"(,[^\s;,]+,\S|,-)");
    static const QRegularExpression separators(R"([\s,;x×]+)");

    text.replace(QChar(0x2212), '-').remove(wrapping);
    if (!unit.isEmpty()) // Only straight after a number, and once: "5 mm" is not 5 m.
        text.replace(QRegularExpression(R"((?<=[\d.])\s*)" + QRegularExpression::escape(unit)), " ");
    if (!text.contains('.') && !text.contains(commaRun))
        text.replace(innerComma, ".");

    std::vector<double> numbers;
    for (const QString& word : text.split(separators, Qt::SkipEmptyParts)) {
        bool isNumber = false;
        numbers.push_back(word.toDouble(&isNumber));
        if (!isNumber || !std::isfinite(numbers.back()))
            return {};
    }
    return numbers;
}

QString roundedText(double value, int decimals) {
    QString text = QString::number(value, 'f', decimals);
    while (text.contains('.') && (text.endsWith('0') || text.endsWith('.')))
        text.chop(1);
    return text == "-0" ? "0" : text;
}

} // namespace sightline
