#include "core/io/cameras/camera_formats.h"

#include "core/io/cameras/camera_format.h"

namespace sightline {

const std::vector<CameraFormat>& cameraFormats() {
    static const std::vector formats{
        sightlineCameraFormat(), gltfCameraFormat(),        colmapTextFormat(), colmapBinaryFormat(),
        nerfstudioFormat(),      nerfstudioPathFormat(),    open3dFormat(),     meshlabFormat(),
        opencvFormat(),          gaussianSplattingFormat(), tumFormat()};
    return formats;
}

std::vector<CameraFormatName> cameraFormatNames() {
    std::vector<CameraFormatName> names;
    for (const CameraFormat& format : cameraFormats())
        names.push_back(format.name);
    return names;
}

} // namespace sightline
