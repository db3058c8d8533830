#pragma once

#include "core/output/job.h"

namespace sightline {

class OutputFiles;

/// The file or folder that a data set's cameras go to.
std::filesystem::path dataSetCamerasPath(const Job& job);

/// Changes the job's shots into ones that its camera format describes exactly, each with its picture's file as its
/// photo. Throws Error if no shot is in perspective, or if the cameras would replace the COLMAP model that the scene
/// shows.
void layOutDataSet(Job& job, Warnings& warnings);

// The rest is for a job that was laid out.

std::filesystem::path dataSetDepthPath(const Job& job, const Preset& shot);

/// nerfstudio takes every depth file for millimetres. Unless the job's own are, transforms.json names copies that are.
std::optional<std::filesystem::path> millimetreDepthPath(const Job& job, const Preset& shot);
Picture inMillimetres(Picture depth);

void writeDataSetCameras(OutputFiles& files, const Job& job, Warnings& warnings);

} // namespace sightline
