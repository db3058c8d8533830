#include "core/io/files.h"

#include "core/support/error.h"
#include "core/support/log.h"
#include "core/support/text.h"

#include <QCoreApplication>
#include <QHash>
#include <QRegularExpression>
#include <QSaveFile>
#include <QTextStream>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <utility>

namespace sightline {
namespace {

std::filesystem::path draftOf(const std::filesystem::path& path) {
    const std::string prefix = ".draft" + std::to_string(QCoreApplication::applicationPid()) + "-";
    return path.parent_path() / toPath(prefix + toUtf8(path.filename()));
}

Error writeError(const std::filesystem::path& path, const std::string& reason,
                 const std::string& advice = "choose another name or place") {
    return {path, "", "cannot be written (" + reason + "); " + advice};
}

constexpr const char* fullDiskAdvice = "free some space or choose another place";

void renameOutput(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    if (error)
        throw writeError(to, error.message());
}

} // namespace

QString toQt(const std::filesystem::path& path) {
    return QString::fromStdString(toUtf8(path));
}

std::filesystem::path fromQt(const QString& path) {
    return toPath(path.toStdString());
}

std::filesystem::path realPath(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
    return error ? std::filesystem::absolute(path) : real;
}

std::string decodeText(std::string_view bytes) {
    return QTextStream(QByteArray::fromRawData(bytes.data(), std::ssize(bytes))).readAll().toStdString();
}

std::string readText(const std::filesystem::path& path) {
    return MappedFile(path).read(decodeText);
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
    qCDebug(fileLog) << "writing" << toQt(path);
    if (toQt(path) != QString::fromUtf8(path.generic_u8string().c_str()))
        throw writeError(path, "its name or that of its folder is not UTF-8"); // Qt would write another file.
    QSaveFile file(toQt(path));
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw writeError(path, file.errorString().toStdString());
    while (!bytes.empty()) { // A write that is cut short has no reason yet, so the rest is tried too.
        const qint64 written = file.write(bytes.data(), std::ssize(bytes));
        if (written <= 0)
            throw writeError(path, file.errorString().toStdString(), fullDiskAdvice);
        bytes.remove_prefix(written);
    }
    if (!file.commit())
        throw writeError(path, file.errorString().toStdString());
}

OutputFiles::~OutputFiles() {
    std::error_code ignored;
    for (const auto& path : m_paths)
        std::filesystem::remove(draftOf(path), ignored);
    std::ranges::sort(m_newFolders, std::greater{}); // Inner folders first.
    for (const auto& folder : m_newFolders)
        std::filesystem::remove(folder, ignored);
}

void OutputFiles::spare(const std::set<std::filesystem::path>& inputs) {
    m_uncheckedInputs.insert(m_uncheckedInputs.end(), inputs.begin(), inputs.end());
}

bool OutputFiles::isInput(const std::filesystem::path& path) {
    const std::filesystem::path real = realPath(path); // "new/../a.png" is "a.png" once that folder has been made.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(real, ignored))
        return false;
    const auto keyOf = [&](const std::filesystem::path& file) {
        return SizeAndTime(std::filesystem::file_size(file, ignored), std::filesystem::last_write_time(file, ignored));
    };
    for (const std::filesystem::path& input : std::exchange(m_uncheckedInputs, {}))
        m_inputs.emplace(keyOf(input), input);
    const auto [first, last] = m_inputs.equal_range(keyOf(real));
    return std::any_of(first, last,
                       [&](const auto& input) { return std::filesystem::equivalent(input.second, real, ignored); });
}

void OutputFiles::refuseInput(const std::filesystem::path& path) {
    if (isInput(path))
        throw Error(path, "", "is the input too, or a file that it needs, and would be lost; choose another name");
}

std::filesystem::path OutputFiles::reserve(const std::filesystem::path& path) {
    refuseInput(path);
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status))
        throw Error(path, "", "is not a file, and would be replaced by one; choose another name");
    const std::filesystem::path parent = std::filesystem::absolute(path).parent_path();
    for (auto folder = parent; !std::filesystem::exists(folder, error) && !error; folder = folder.parent_path())
        m_newFolders.push_back(folder);
    std::filesystem::create_directories(parent, error);
    if (error)
        throw writeError(path, error.message());
    m_paths.push_back(path);
    return draftOf(path);
}

void OutputFiles::write(const std::filesystem::path& path, std::string_view bytes) {
    qCDebug(fileLog) << "writing" << toQt(path);
    std::ofstream file(reserve(path), std::ios::binary); // QFile cannot name a file whose name is not UTF-8.
    if (!file)
        throw writeError(path, std::generic_category().message(errno));
    file.write(bytes.data(), std::ssize(bytes));
    file.close();
    if (!file)
        throw writeError(path, std::generic_category().message(errno), fullDiskAdvice);
    if (m_set)
        m_written[path] = fingerprintOf(bytes);
}

void OutputFiles::setAside(const std::filesystem::path& path) {
    refuseInput(path);
    if (std::error_code ignored; std::filesystem::exists(path, ignored))
        m_stale.push_back(path);
}

size_t OutputFiles::commit() {
    for (const auto& path : m_stale) {
        std::filesystem::path aside = path;
        while (std::filesystem::exists(aside))
            aside += ".old";
        renameOutput(path, aside);
    }
    for (const auto& path : m_paths)
        renameOutput(draftOf(path), path);
    m_stale.clear();
    m_paths.clear();
    m_newFolders.clear();
    if (m_written.empty())
        return 0;
    return OutputRecord::update(*m_set, std::exchange(m_written, {}),
                                [this](const std::filesystem::path& file) { return isInput(file); });
}

std::vector<std::string> safeFileNames(const std::vector<std::string>& names) {
    static const QRegularExpression unsafe(R"([\x00-\x1f<>:"/\\|?*]|^[. -]|[. ]$)");
    static const QRegularExpression device(R"(^(con|prn|aux|nul|com\d|lpt\d)(\.|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    constexpr int mostBytes = 200;
    QHash<QString, int> lastSuffix;
    std::vector<std::string> result;
    for (const std::string& name : names) {
        QString stem = QString::fromStdString(name.substr(0, mostBytes)).replace(unsafe, "_");
        if (stem.isEmpty() || stem.contains(device))
            stem.prepend('_');
        QString unique = stem;
        while (lastSuffix.contains(unique.toCaseFolded()))
            unique = stem + '-' + QString::number(++lastSuffix[stem.toCaseFolded()]);
        lastSuffix.insert(unique.toCaseFolded(), 1);
        result.push_back(unique.toStdString());
    }
    return result;
}

} // namespace sightline
