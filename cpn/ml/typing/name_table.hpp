#pragma once

#include <string>
#include <unordered_map>
#include <vector>

namespace tinct {

/// Nested scopes as one stack: a later entry hides an earlier one of the same name.
template <typename Entry>
class NameTable {
public:
    struct Named {
        std::string name;
        Entry entry;
    };

    void add(const std::string& name, Entry entry) {
        positions_[name].push_back(stack_.size());
        stack_.push_back({name, std::move(entry)});
    }

    /// Valid until the table changes.
    const Entry* find(const std::string& name) const {
        const auto found = positions_.find(name);
        return found == positions_.end() || found->second.empty()
                   ? nullptr
                   : &stack_[found->second.back()].entry;
    }

    /// The innermost entry that passes the test, even where a later one hides it.
    template <typename Test>
    const Entry* find_if(const std::string& name, const Test& test) const {
        const auto found = positions_.find(name);
        if (found == positions_.end()) {
            return nullptr;
        }
        for (std::size_t index = found->second.size(); index-- > 0;) {
            if (const Entry& entry = stack_[found->second[index]].entry; test(entry)) {
                return &entry;
            }
        }
        return nullptr;
    }

    /// The outermost entry, which must exist, even where a later one hides it.
    const Entry* find_first(const std::string& name) const {
        return &stack_[positions_.at(name).front()].entry;
    }

    std::size_t mark() const { return stack_.size(); }

    /// Removes the entries added since the mark, and returns them in order.
    std::vector<Named> rewind(std::size_t mark) {
        std::vector<Named> removed(stack_.begin() + static_cast<std::ptrdiff_t>(mark),
                                   stack_.end());
        for (; stack_.size() > mark; stack_.pop_back()) {
            positions_[stack_.back().name].pop_back();
        }
        return removed;
    }

    /// Moves the entries since `kept` down to `mark`, dropping those between, under a prefix.
    void export_from(std::size_t mark, std::size_t kept, const std::string& prefix) {
        std::vector<Named> exported = rewind(kept);
        rewind(mark);
        for (Named& named : exported) {
            add(prefix + named.name, std::move(named.entry));
        }
    }

    /// Adds each entry since the mark that has the prefix again without it. Tells whether there
    /// was any.
    bool open(const std::string& prefix, std::size_t mark) {
        const std::size_t count = stack_.size();
        for (std::size_t index = mark; index < count; ++index) {
            if (stack_[index].name.starts_with(prefix)) {
                add(stack_[index].name.substr(prefix.size()), Entry(stack_[index].entry));
            }
        }
        return stack_.size() > count;
    }

    std::vector<std::string> names() const {
        std::vector<std::string> names;
        names.reserve(stack_.size());
        for (const Named& named : stack_) {
            names.push_back(named.name);
        }
        return names;
    }

private:
    std::vector<Named> stack_;
    std::unordered_map<std::string, std::vector<std::size_t>> positions_;
};

} // namespace tinct
