#include "core/io/cameras/colmap_model.h"
#include "core/io/cameras/pinhole.h"

#include <QString>
#include <QtEndian>

#include <algorithm>

// Little-endian and unpadded. Each file starts with its number of records.
namespace sightline {
namespace {

class ColmapBytes {
public:
    explicit ColmapBytes(std::string_view bytes) : m_bytes(bytes) {}

    template <typename T>
    T next() {
        return qFromLittleEndian<T>(take(1, sizeof(T)).data());
    }

    std::string name() {
        const std::string_view bytes = take(std::min(m_bytes.find('\0', m_at), m_bytes.size()) - m_at, 1);
        take(1, 1);
        return QString::fromUtf8(bytes.data(), std::ssize(bytes)).toStdString();
    }

    /// Skips a list that starts with its length.
    void skipList(size_t itemSize) { take(next<quint64>(), itemSize); }

    /// Calls `read` for each record. None is smaller than `leastSize`.
    template <typename Read>
    void forEachRecord(size_t leastSize, const Read& read) {
        const auto count = next<quint64>();
        if (count > (m_bytes.size() - m_at) / leastSize)
            fail("the file is too short for the " + std::to_string(count) + " records that it claims");
        for (quint64 i = 0; i < count; ++i)
            checkedAt(*this, read);
        if (m_at != m_bytes.size())
            fail("the file goes on after the " + std::to_string(count) + " records that it claims");
    }

    [[noreturn]] void fail(const std::string& cause) const { throw Error({}, "byte " + std::to_string(m_at), cause); }

private:
    std::string_view take(quint64 count, size_t itemSize) {
        if (count > (m_bytes.size() - m_at) / itemSize)
            fail("the file is cut short");
        const std::string_view taken = m_bytes.substr(m_at, count * itemSize);
        m_at += taken.size();
        return taken;
    }

    std::string_view m_bytes;
    size_t m_at = 0;
};

void parseColmapBinaryLenses(std::string_view data, ColmapBuilder& builder) {
    ColmapBytes bytes(data);
    bytes.forEachRecord(40, [&] {
        const auto id = bytes.next<quint32>();
        const auto modelId = bytes.next<quint32>();
        if (modelId >= colmapLensModels().size())
            bytes.fail(std::to_string(modelId) + " is not one of COLMAP's camera models");
        const auto side = [&] { return std::min<quint64>(bytes.next<quint64>(), largestCameraSide + 1); };
        ColmapLens lens{&colmapLensModels()[modelId], {side(), side()}};
        std::generate_n(std::back_inserter(lens.parameters), lens.model->parameterCount(),
                        [&] { return bytes.next<double>(); });
        builder.addLens(id, lens);
    });
}

void parseColmapBinaryImages(std::string_view data, ColmapBuilder& builder) {
    ColmapBytes bytes(data);
    bytes.forEachRecord(73, [&] {
        const auto id = bytes.next<quint32>();
        ColmapImage image;
        std::ranges::generate(image.pose, [&] { return bytes.next<double>(); });
        image.lens = bytes.next<quint32>();
        image.name = bytes.name();
        builder.addImage(id, image);
        bytes.skipList(24); // Observations.
    });
}

void parseColmapBinaryPoints(std::string_view data, ColmapBuilder& builder) {
    ColmapBytes bytes(data);
    bytes.forEachRecord(51, [&] {
        bytes.next<quint64>();
        builder.addPoint({{bytes.next<double>(), bytes.next<double>(), bytes.next<double>()},
                          {bytes.next<quint8>(), bytes.next<quint8>(), bytes.next<quint8>()}});
        bytes.next<double>(); // The error,
        bytes.skipList(8);    // and the track.
    });
}

template <typename T, typename... Values>
void appendColmap(std::string& bytes, Values... values) {
    for (const T value : {static_cast<T>(values)...}) {
        bytes.resize(bytes.size() + sizeof(T));
        qToLittleEndian(value, &bytes[bytes.size() - sizeof(T)]);
    }
}

std::string formatColmapBinaryLenses(const ColmapModel& model) {
    std::string bytes;
    appendColmap<quint64>(bytes, model.lenses.size());
    size_t id = 0;
    for (const ColmapLens& lens : model.lenses) {
        appendColmap<quint32>(bytes, ++id, lens.model->id);
        appendColmap<quint64>(bytes, lens.size.x, lens.size.y);
        for (const double parameter : lens.parameters)
            appendColmap<double>(bytes, parameter);
    }
    return bytes;
}

std::string formatColmapBinaryImages(const ColmapModel& model) {
    std::string bytes;
    appendColmap<quint64>(bytes, model.images.size());
    size_t id = 0;
    for (const ColmapImage& image : model.images) {
        appendColmap<quint32>(bytes, ++id);
        for (const double number : image.pose)
            appendColmap<double>(bytes, number);
        appendColmap<quint32>(bytes, image.lens);
        bytes.append(image.name).push_back('\0');
        appendColmap<quint64>(bytes, 0);
    }
    return bytes;
}

std::string formatColmapBinaryPoints(const ColmapModel& model) {
    std::string bytes;
    appendColmap<quint64>(bytes, model.points.size());
    size_t id = 0;
    for (const auto& [position, color] : model.points) {
        appendColmap<quint64>(bytes, ++id);
        appendColmap<double>(bytes, position.x, position.y, position.z);
        appendColmap<quint8>(bytes, color.r, color.g, color.b);
        appendColmap<double>(bytes, 0);
        appendColmap<quint64>(bytes, 0);
    }
    return bytes;
}

} // namespace

const ColmapSpelling colmapBinary{".bin",
                                  {parseColmapBinaryLenses, parseColmapBinaryImages, parseColmapBinaryPoints},
                                  {formatColmapBinaryLenses, formatColmapBinaryImages, formatColmapBinaryPoints}};

} // namespace sightline
