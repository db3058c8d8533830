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

    /// A list that starts with its length: calls `read` for each item, if they are `wanted`.
    template <typename Read>
    void list(size_t itemSize, bool wanted, const Read& read) {
        ColmapBytes items(take(next<quint64>(), itemSize));
        while (wanted && items.m_at < items.m_bytes.size())
            read(items);
    }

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
        ColmapLens lens{&colmapLensModels()[modelId], {side(), side()}, {}, id};
        std::generate_n(std::back_inserter(lens.parameters), lens.model->parameterCount(),
                        [&] { return bytes.next<double>(); });
        builder.addLens(lens);
    });
}

void parseColmapBinaryImages(std::string_view data, ColmapBuilder& builder) {
    ColmapBytes bytes(data);
    bytes.forEachRecord(73, [&] {
        ColmapImage image{.id = bytes.next<quint32>()};
        std::ranges::generate(image.pose, [&] { return bytes.next<double>(); });
        image.lens = bytes.next<quint32>();
        image.name = bytes.name();
        bytes.list(24, builder.wantsWhole(), [&](ColmapBytes& item) {
            image.observations.push_back({{item.next<double>(), item.next<double>()}, item.next<qint64>()});
        });
        builder.addImage(std::move(image));
    });
}

void parseColmapBinaryPoints(std::string_view data, ColmapBuilder& builder) {
    ColmapBytes bytes(data);
    bytes.forEachRecord(51, [&] {
        ColmapPoint point;
        point.id = bytes.next<qint64>();
        point.position = {bytes.next<double>(), bytes.next<double>(), bytes.next<double>()};
        point.color = {bytes.next<quint8>(), bytes.next<quint8>(), bytes.next<quint8>()};
        point.error = bytes.next<double>();
        bytes.list(8, builder.wantsWhole(),
                   [&](ColmapBytes& item) { point.track.push_back({item.next<quint32>(), item.next<quint32>()}); });
        builder.addPoint(std::move(point));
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
    for (const ColmapLens& lens : model.lenses) {
        appendColmap<quint32>(bytes, lens.id, lens.model->id);
        appendColmap<quint64>(bytes, lens.size.x, lens.size.y);
        for (const double parameter : lens.parameters)
            appendColmap<double>(bytes, parameter);
    }
    return bytes;
}

std::string formatColmapBinaryImages(const ColmapModel& model) {
    std::string bytes;
    appendColmap<quint64>(bytes, model.images.size());
    for (const ColmapImage& image : model.images) {
        appendColmap<quint32>(bytes, image.id);
        for (const double number : image.pose)
            appendColmap<double>(bytes, number);
        appendColmap<quint32>(bytes, image.lens);
        bytes.append(image.name).push_back('\0');
        appendColmap<quint64>(bytes, image.observations.size());
        for (const auto& [pixel, point] : image.observations) {
            appendColmap<double>(bytes, pixel.x, pixel.y);
            appendColmap<qint64>(bytes, point);
        }
    }
    return bytes;
}

std::string formatColmapBinaryPoints(const ColmapModel& model) {
    std::string bytes;
    appendColmap<quint64>(bytes, model.points.size());
    for (const ColmapPoint& point : model.points) {
        appendColmap<qint64>(bytes, point.id);
        appendColmap<double>(bytes, point.position.x, point.position.y, point.position.z);
        appendColmap<quint8>(bytes, point.color.r, point.color.g, point.color.b);
        appendColmap<double>(bytes, point.error);
        appendColmap<quint64>(bytes, point.track.size());
        for (const auto& [image, observation] : point.track)
            appendColmap<quint32>(bytes, image, observation);
    }
    return bytes;
}

} // namespace

const ColmapSpelling colmapBinary{".bin",
                                  {parseColmapBinaryLenses, parseColmapBinaryImages, parseColmapBinaryPoints},
                                  {formatColmapBinaryLenses, formatColmapBinaryImages, formatColmapBinaryPoints}};

} // namespace sightline
