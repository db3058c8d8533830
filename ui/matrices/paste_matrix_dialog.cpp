#include "ui/matrices/paste_matrix_dialog.h"

#include "core/io/cameras/pasted_matrix.h"
#include "core/support/error.h"
#include "ui/viewport/viewpoint.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/form_rows.h"
#include "ui/widgets/number_text.h"

#include <QComboBox>
#include <QDialog>
#include <QFontDatabase>
#include <QLabel>
#include <QMainWindow>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace sightline {
namespace {

constexpr QSize readingPictureSize(272, 153);

QString shortVectorText(const glm::dvec3& v) {
    return roundedText(v.x, 3) + ", " + roundedText(v.y, 3) + ", " + roundedText(v.z, 3);
}

class PasteMatrixDialog : public QDialog {
public:
    PasteMatrixDialog(const Editor& editor, const QString& text)
        : QDialog(&editor.window), m_editor(editor), m_text(new QPlainTextEdit(text)), m_axes(new QComboBox),
          m_findings(new QLabel) {
        setWindowTitle(tr("Paste Matrix"));
        m_text->setAccessibleName(tr("Matrix"));
        m_text->setToolTip(tr("16, 12 or 9 numbers, in any common spelling."));
        m_text->setPlaceholderText(tr("A matrix as NumPy, GLM, Blender, three.js, MATLAB or a debugger prints it"));
        m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        m_text->setTabChangesFocus(true);
        m_text->setFixedHeight(6 * m_text->fontMetrics().lineSpacing() + 12);
        m_axes->addItems({tr("Looks down −Z with Y up: OpenGL, Blender, three.js"),
                          tr("Looks along +Z with Y down: OpenCV, COLMAP, Open3D"),
                          tr("Looks along +Z with Y up: Direct3D, Unity")});
        m_axes->setAccessibleName(tr("Camera axes"));
        m_axes->setToolTip(tr("Which way the camera's own axes point where the matrix comes from."));
        m_findings->setObjectName("findings");
        m_findings->setTextFormat(Qt::PlainText);
        m_findings->setWordWrap(true);
        m_findings->setAlignment(Qt::AlignTop);
        m_findings->setMinimumHeight(3 * fontMetrics().lineSpacing());

        auto* readings = new QHBoxLayout;
        readings->setSpacing(12);
        readings->addLayout(makeReading(m_asView, tr("Use as View Matrix"), tr("From the world to the camera")));
        readings->addLayout(
            makeReading(m_asCamera, tr("Use as Camera Matrix"), tr("From the camera to the world: never inverted")));
        auto* layout = new QVBoxLayout(this);
        layout->setSizeConstraint(QLayout::SetFixedSize);
        layout->addWidget(m_text);
        layout->addWidget(m_axes);
        layout->addWidget(m_findings);
        layout->addLayout(readings);

        connect(m_text, &QPlainTextEdit::textChanged, this, &PasteMatrixDialog::refresh);
        connect(m_axes, &QComboBox::currentIndexChanged, this, &PasteMatrixDialog::refresh);
        refresh();
    }

private:
    struct Reading {
        QLabel* picture = nullptr;
        QLabel* pose = nullptr;
        QPushButton* use = nullptr;
        Camera camera;
    };

    QLayout* makeReading(Reading& reading, const QString& verb, const QString& meaning) {
        reading = {new QLabel, new QLabel, described(new QPushButton(verb), verb, meaning)};
        reading.picture->setFixedSize(readingPictureSize);
        reading.picture->setAlignment(Qt::AlignCenter);
        reading.picture->setFrameShape(QFrame::StyledPanel);
        reading.pose->setProperty("role", "dim");
        reading.pose->setFixedWidth(readingPictureSize.width());
        reading.use->setAutoDefault(false); // Neither reading is the favourite.
        connect(reading.use, &QPushButton::clicked, this, [this, &reading] {
            m_editor.viewpoint.flyTo(reading.camera);
            accept();
        });
        auto* column = new QVBoxLayout;
        column->setSpacing(6);
        column->addWidget(new QLabel(meaning));
        column->addWidget(reading.picture);
        column->addWidget(reading.pose);
        column->addWidget(reading.use);
        return column;
    }

    void showReading(Reading& reading, const std::optional<Pose>& pose) {
        reading.use->setEnabled(pose.has_value());
        reading.picture->clear();
        reading.pose->setText("\n");
        if (!pose)
            return;
        reading.camera = withPose(m_editor.viewpoint.capture().camera, *pose);
        reading.pose->setText(
            tr("Eye %1\nFront %2").arg(shortVectorText(pose->position), shortVectorText(pose->front())));
        QImage picture =
            m_editor.viewport.snapshot({.camera = reading.camera}, readingPictureSize * devicePixelRatio());
        picture.setDevicePixelRatio(devicePixelRatio());
        reading.picture->setPixmap(QPixmap::fromImage(picture));
    }

    void refresh() {
        std::optional<Pose> asView;
        std::optional<Pose> asCamera;
        try {
            const PastedMatrix pasted = PastedMatrix::parse(m_text->toPlainText().toStdString());
            const auto axes = static_cast<CameraAxes>(m_axes->currentIndex());
            asView = pasted.asViewMatrix(axes);
            asCamera = pasted.asCameraMatrix(axes);
            if (pasted.rotationOnly)
                asView->position = asCamera->position = m_editor.viewpoint.capture().camera.pose().position;
            QStringList findings;
            for (const std::string& finding : pasted.findings())
                findings << QString::fromStdString(finding);
            m_findings->setText(findings.empty() ? tr("A clean pose: not transposed, mirrored or scaled.")
                                                 : findings.join('\n'));
        } catch (const Error& error) {
            m_findings->setText(m_text->toPlainText().isEmpty() ? QString()
                                                                : tr("This is no pose: %1.").arg(error.what()));
        }
        showReading(m_asView, asView);
        showReading(m_asCamera, asCamera);
    }

    Editor m_editor;
    QPlainTextEdit* m_text;
    QComboBox* m_axes;
    QLabel* m_findings;
    Reading m_asView;
    Reading m_asCamera;
};

} // namespace

void askToPasteMatrix(const Editor& editor, const QString& text) {
    PasteMatrixDialog(editor, text).exec();
}

} // namespace sightline
