#pragma once

#include "core/output/job.h"

namespace sightline {

class OutputFiles;

/// The file or folder that a data set's cameras go to.
std::filesystem::path dataSetCamerasPath(const Job& job);

/// Changes the job's shots into ones that its camera format describes exactly, each with its picture's file as its
/// photo. Returns their depth files. Throws Error if no shot is in perspective, or if the cameras would replace the
/// COLMAP model that the scene shows.
std::vector<std::filesystem::path> layOutDataSet(Job& job, Warnings& warnings);

/// For a job that was laid out.
void writeDataSetCameras(OutputFiles& files, const Job& job, const std::vector<std::filesystem::path>& depths,
                         Warnings& warnings);

} // namespace sightline
