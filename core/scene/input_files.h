#pragma once

#include <filesystem>
#include <memory>
#include <set>

namespace sightline {

/// The files that something was read from, which no output may replace. Cheap to copy.
class InputFiles {
public:
    using Paths = std::set<std::filesystem::path>;

    const Paths& paths() const { return *m_paths; }

    void add(const Paths& more) {
        auto all = std::make_shared<Paths>(*m_paths);
        for (const std::filesystem::path& path : more)
            if (!path.empty())
                all->insert(std::filesystem::absolute(path));
        m_paths = std::move(all);
    }

    /// Where something came from is no part of its value.
    bool operator==(const InputFiles&) const { return true; }

private:
    std::shared_ptr<const Paths> m_paths = std::make_shared<const Paths>();
};

} // namespace sightline
