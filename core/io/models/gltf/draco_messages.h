#pragma once

#include <QDataStream>
#include <QMap>

// What `sightline-importer --draco` is sent and answers, through QDataStream.
namespace sightline {

/// Compressed meshes.
using DracoRequest = QList<QByteArray>;

struct DracoArray {
    qint32 component = 0; ///< A GltfComponent.
    quint8 width = 0;     ///< Components in one item.
    QByteArray bytes;

    friend QDataStream& operator<<(QDataStream& stream, const DracoArray& array) {
        return stream << array.component << array.width << array.bytes;
    }
    friend QDataStream& operator>>(QDataStream& stream, DracoArray& array) {
        return stream >> array.component >> array.width >> array.bytes;
    }
};

/// By the id of the attribute. The answer is one of these for each mesh.
using DracoArrays = QMap<qint64, DracoArray>;
inline constexpr qint64 dracoIndicesId = -1;

} // namespace sightline
