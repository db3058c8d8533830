#include "app/importer/conversion.h"

#include <QHash>
#include <QXmlStreamReader>

namespace sightline {
namespace {

/// Reads a <perspective> or <orthographic>, which gives one or two of width, height and aspect.
Optics readProjection(QXmlStreamReader& xml) {
    Optics optics{.orthographic = xml.name() == u"orthographic"};
    double halfWidth = 0;
    while (xml.readNextStartElement()) {
        const QString name = xml.name().toString();
        const double value = xml.readElementText().toDouble();
        const double half = optics.orthographic ? value : std::tan(glm::radians(value) / 2);
        if (name == "xfov" || name == "xmag")
            halfWidth = half;
        else if (name == "yfov" || name == "ymag")
            optics.halfHeight = half;
        else if (name == "aspect_ratio")
            optics.aspect = value;
    }
    if (halfWidth > 0 && optics.halfHeight > 0)
        optics.aspect = halfWidth / optics.halfHeight;
    else if (halfWidth > 0)
        optics.halfHeight = halfWidth / (optics.aspect > 0 ? optics.aspect : 16.0 / 9);
    return optics;
}

} // namespace

std::map<std::string, Optics> readColladaOptics(std::string_view bytes) {
    QHash<QString, Optics> byUrl;
    std::map<std::string, QString> urlOfNode;
    QString url;
    std::string node;
    for (QXmlStreamReader xml(QByteArray::fromRawData(bytes.data(), std::ssize(bytes))); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        const auto attribute = [&](const char* name) { return xml.attributes().value(QLatin1String(name)).toString(); };
        if (xml.name() == u"camera")
            url = '#' + attribute("id");
        else if (xml.name() == u"perspective" || xml.name() == u"orthographic")
            byUrl[url] = readProjection(xml);
        else if (xml.name() == u"node")
            node = attribute(attribute("name").isEmpty() ? "id" : "name").toStdString();
        else if (xml.name() == u"instance_camera")
            urlOfNode[node] = attribute("url");
    }
    std::map<std::string, Optics> optics;
    for (const auto& [name, used] : urlOfNode)
        if (byUrl.contains(used))
            optics[name] = byUrl[used];
    return optics;
}

} // namespace sightline
