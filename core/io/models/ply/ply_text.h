#pragma once

#include "core/io/models/model_source.h"
#include "core/io/models/ply/ply_header.h"

namespace sightline {

/// A text file's data as binary, so that one reader serves both. Changes the header's types to those of the result:
/// floats become doubles, since text often has more digits than its header admits.
std::string plyTextToBinary(const TextScanner& text, PlyHeader& header, const ModelSource& source);

} // namespace sightline
