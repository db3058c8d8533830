#include "core/io/text_scanner.h"
#include "tests/support/test.h"

namespace sightline::test {

class TextScannerTest : public QObject {
    Q_OBJECT

private slots:
    void findsRecordsBetweenBlanksAndComments() {
        std::vector<double> values;
        for (TextScanner text("# 9\r\n\r\n\t1 +2 # 9\r3 \\\n 4e1\n \n"); text.findWord(); text.nextLine())
            values.push_back(text.numbers(2, "a pair")[1]);
        QCOMPARE(values, (std::vector<double>{2, 40}));
    }

    void theRestOfALineIsKeptAsItIs() {
        TextScanner text("7  \"roof #2.jpg\" \r\n8");
        QCOMPARE(text.integer(0, 9), 7);
        QCOMPARE(std::string(text.restOfLine()), "\"roof #2.jpg\"");
        QCOMPARE(text.name(), "roof #2.jpg");
    }

    void errorsNameLineAndCause() {
        const auto errorIn = [](std::string_view bytes) {
            TextScanner text(bytes);
            text.findWord();
            return errorOf([&] { text.integer(0, 255); });
        };
        QCOMPARE(errorIn("64.0"), "");
        QCOMPARE(errorIn("\r\n\r\n1.5"), "line 3: expected a whole number from 0 to 255, found 1.5");
        QCOMPARE(errorIn("\r1e999"), "line 2: expected a number, found \"1e999\"");
        VERIFY_CONTAINS(errorIn("1,5"), "a decimal point and no comma");
    }
};

SIGHTLINE_TEST(TextScannerTest)

} // namespace sightline::test

#include "text_scanner_test.moc"
