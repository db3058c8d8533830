#pragma once

#include <memory>
#include <unordered_map>

namespace sightline {

/// A value for each shared object, which is let go when the object has gone.
template <typename Key, typename Value>
class WeakCache {
public:
    /// A default value the first time.
    Value& operator[](const std::shared_ptr<const Key>& key) {
        Entry& entry = m_entries[key.get()];
        if (entry.key.expired()) // New, or another object at an old address.
            entry = {key, {}};
        return entry.value;
    }

    void sweep() {
        std::erase_if(m_entries, [](const auto& item) { return item.second.key.expired(); });
    }

    /// `unwanted` gets an object's address, which it must not follow, and its value.
    void eraseIf(const auto& unwanted) {
        std::erase_if(m_entries, [&](const auto& item) { return unwanted(item.first, item.second.value); });
    }

private:
    struct Entry {
        std::weak_ptr<const Key> key;
        Value value;
    };

    std::unordered_map<const Key*, Entry> m_entries;
};

} // namespace sightline
