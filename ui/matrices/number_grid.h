#pragma once

#include <QWidget>

#include <glm/glm.hpp>

#include <vector>

namespace sightline {

/// A read-only table of numbers, each with as many digits as fit. Its tooltip has them all.
class NumberGrid : public QWidget {
    Q_OBJECT
public:
    struct Row {
        QString label;
        std::vector<double> numbers;
        QString remark; ///< Stands where there are no numbers.

        bool operator==(const Row&) const = default;
    };

    explicit NumberGrid(const QString& name, QWidget* parent = nullptr);

    template <glm::length_t Length>
    static Row rowOf(const QString& label, const glm::vec<Length, double>& vector) {
        return {label, {&vector[0], &vector[0] + Length}};
    }

    template <glm::length_t Size>
    void setMatrix(const glm::mat<Size, Size, double>& matrix) {
        std::vector<Row> all(Size);
        for (glm::length_t row = 0; row < Size; ++row)
            all[row] = rowOf({}, glm::transpose(matrix)[row]);
        setRows(std::move(all));
    }

    void setRows(std::vector<Row> rows);
    const std::vector<Row>& rows() const { return m_rows; }
    /// With all digits: a list of rows, or labelled lists.
    QString text() const;

    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Row> m_rows;
};

} // namespace sightline
