#pragma once

#include <QByteArray>
#include <QProcessEnvironment>
#include <QStringList>
#include <QTemporaryDir>

#include <filesystem>
#include <string_view>

namespace sightline::test {

/// A path in the checkout.
std::filesystem::path sourcePath(std::string_view relative);

/// A path among the public models and camera files, which lie beside the checkout if anywhere.
std::filesystem::path publicData(std::string_view relative = {});

/// A folder that goes away with this object.
class Scratch {
public:
    std::filesystem::path path(std::string_view relative = {}) const;
    /// Makes the folders on the way, and returns the file's path.
    std::filesystem::path write(std::string_view relative, std::string_view bytes) const;

private:
    QTemporaryDir m_folder;
};

struct Outcome {
    int status = -1; ///< -1 if the program crashed or did not start.
    QString out;
    QString err;
};

QString sightlineProgram();

/// Runs the real program with no display. `extra` is added to its environment.
Outcome runSightline(const QStringList& arguments, const QProcessEnvironment& extra = {});

} // namespace sightline::test
