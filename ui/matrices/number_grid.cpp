#include "ui/matrices/number_grid.h"

#include "core/io/text_writing.h"
#include "ui/widgets/theme.h"

#include <QEvent>
#include <QPainter>

#include <algorithm>

namespace sightline {
namespace {

constexpr int gridPadding = 4;

/// Three decimals where they fit, so that the points of a column line up.
QString fittedNumber(double value, const QFontMetrics& metrics, int width) {
    const auto fits = [&](const QString& text) { return metrics.horizontalAdvance(text) <= width; };
    if (std::abs(value) < 1e-12)
        return "0";
    for (int decimals = 3; decimals >= 0 && std::abs(value) >= 1e-3; --decimals)
        if (const QString text = QString::number(value, 'f', decimals); fits(text))
            return text;
    const QString precise = QString::number(value, 'e', 1).replace("e+0", "e").replace("e-0", "e-");
    return fits(precise) ? precise : QString::number(value, 'e', 0).replace("e+0", "e").replace("e-0", "e-");
}

} // namespace

NumberGrid::NumberGrid(const QString& name, QWidget* parent) : QWidget(parent) {
    setObjectName(name);
    setAccessibleName(name);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void NumberGrid::setRows(std::vector<Row> rows) {
    if (rows == m_rows)
        return;
    const bool resized = rows.size() != m_rows.size();
    m_rows = std::move(rows);
    if (resized)
        updateGeometry();
    update();
}

QString NumberGrid::text() const {
    QStringList lines;
    for (const Row& row : m_rows) {
        const QString list = '[' + QString::fromStdString(joinedNumbers(row.numbers, ", ")) + ']';
        if (!row.numbers.empty())
            lines << (row.label.isEmpty() ? list : row.label.toLower() + " = " + list);
    }
    return !lines.empty() && lines.front().startsWith('[') ? '[' + lines.join(",\n ") + ']' : lines.join('\n');
}

QSize NumberGrid::sizeHint() const {
    return {240, static_cast<int>(m_rows.size()) * fontMetrics().lineSpacing() + 2 * gridPadding};
}

bool NumberGrid::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip)
        setToolTip(text());
    return QWidget::event(event);
}

void NumberGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().window);
    painter.drawRoundedRect(rect(), 4, 4);

    const QFontMetrics metrics = fontMetrics();
    int labelWidth = 0;
    int columns = 1;
    for (const Row& row : m_rows) {
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(row.label));
        columns = std::max(columns, static_cast<int>(row.numbers.size()));
    }
    QRect line(gridPadding + 2, gridPadding, width() - 2 * gridPadding - 4, metrics.lineSpacing());
    const int cellWidth = (line.width() - labelWidth) / columns;
    for (const Row& row : m_rows) {
        painter.setPen(theme().dimText);
        painter.drawText(line, Qt::AlignLeft, row.label);
        painter.drawText(line, Qt::AlignRight, row.remark);
        QRect cell(line.right() + 1 - columns * cellWidth, line.top(), cellWidth, line.height());
        for (const double number : row.numbers) {
            const QString text = fittedNumber(number, metrics, cellWidth - 6);
            painter.setPen(text == "0" ? theme().dimText : theme().text);
            painter.drawText(cell, Qt::AlignRight, text);
            cell.translate(cellWidth, 0);
        }
        line.translate(0, line.height());
    }
}

} // namespace sightline
