#pragma once

#include "core/camera/camera.h"
#include "ui/shell/editor.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace sightline {

/// Shows what is odd about a matrix and the picture that each of its two readings gives, and flies to the chosen one.
class PasteMatrixDialog : public QDialog {
    Q_OBJECT
public:
    PasteMatrixDialog(const Editor& editor, const QString& text);

private:
    struct Reading {
        QLabel* picture = nullptr;
        QLabel* pose = nullptr;
        QPushButton* use = nullptr;
        Camera camera;
    };

    QLayout* makeReading(Reading& reading, const QString& verb, const QString& meaning);
    void showReading(Reading& reading, const std::optional<Pose>& pose);
    void refresh();

    Editor m_editor;
    QPlainTextEdit* m_text;
    QComboBox* m_axes;
    QLabel* m_findings;
    Reading m_asView;
    Reading m_asCamera;
};

} // namespace sightline
