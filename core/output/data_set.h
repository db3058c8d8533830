#pragma once

#include "core/output/job.h"
#include "core/output/surface_sampler.h"

#include <set>

namespace sightline {

class OutputFiles;

/// Changes the job's shots into ones that its camera format describes exactly, each with its picture's file as its
/// photo. Throws Error if no shot is in perspective.
void layOutDataSet(Job& job, Warnings& warnings);

// The rest is for a job that was laid out.

std::filesystem::path dataSetPath(const Job& job, const Preset& shot, Pass pass);

/// nerfstudio takes every depth file for millimetres. Unless the job's own are, transforms.json names copies that are.
std::optional<std::filesystem::path> millimetreDepthPath(const Job& job, const Preset& shot);
Picture inMillimetres(Picture depth);

/// The files of every pass of every shot.
std::set<std::filesystem::path> dataSetPictures(const Job& job);

/// Throws Error if the cameras would replace an input, and ForeignOutput if they or the pictures would replace what
/// Sightline did not write.
void checkReplacingDataSet(OutputFiles& files, const Job& job);

/// With the samples and the scene's point clouds. Moves the world if single precision could not hold it.
void writeDataSetCameras(OutputFiles& files, const Job& job, const SurfaceSamples& samples, Warnings& warnings);

} // namespace sightline
