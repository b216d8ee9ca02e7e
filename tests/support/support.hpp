#pragma once

#include "statespace/search/explore.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace tinct::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// For a job within a test. All of those share their values, so that results outlast them.
/// Their grace is so long that no result depends on the speed of the machine.
ContextOptions on_threads(unsigned threads, const Limits& limits = {});

/// Reads the text as the file "net.tinct".
Net parsed(const std::string& text);
NetPointer prepared(const std::string& text, const Selection& selection = {});

/// The path of a file in nets/.
std::string bundled(const std::string& name);
NetPointer bundled_net(const std::string& name, const Selection& selection = {});

StateGraph explored(const NetPointer& net, unsigned threads = 1, const SearchOptions& options = {});
StateGraph explored(const std::string& text);

/// The rendered error that the step throws, or nothing.
std::string error_of(const std::function<void()>& step);
/// The same for loading and exploring a net.
std::string error_in(const std::string& text);

/// Whether the work gives up when a limit has been reached before it.
bool is_stopped(const std::function<void()>& work);

/// Each event that the initial marking enables, in canonical order.
std::vector<std::string> enabled_in(const std::string& text);

/// Every marking, event and arc, with its number.
std::string listing(const StateGraph& graph);

/// A folder that is removed afterwards.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    std::string path(const std::string& name) const { return (root_ / name).string(); }
    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& bytes) const;
    std::string read(const std::string& name) const;
    std::vector<std::string> names() const;

private:
    std::filesystem::path root_;
};

/// The text with the first occurrence of `from`, which must exist, replaced.
std::string replaced(std::string text, const std::string& from, const std::string& to);

} // namespace tinct::test
