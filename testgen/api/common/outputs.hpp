#pragma once

#include "testgen/api/common/net_input.hpp"
#include "testgen/suite/suite.hpp"

namespace tinct {

/// Keeps the files that a command writes from destroying any that it reads, each other, or a
/// complete result. Inputs are named first, and outputs are claimed before any long work. An empty
/// name is no file.
class Outputs {
public:
    /// `on_standard_output` is called when that is claimed, so that nothing else is printed there.
    explicit Outputs(WarningHandler on_warning = {}, std::function<void()> on_standard_output = {})
        : on_warning_(std::move(on_warning)), on_standard_output_(std::move(on_standard_output)) {}

    /// `what` is how a refusal calls it.
    void protect(const std::string& input, const std::string& what);
    /// With all that it includes or imports.
    void protect_net(const Net& net);
    /// The same for a net that the command does not read. It need not load, or exist.
    void protect_net_at(const std::string& file);
    /// The net that the suite in `file` was made for, whether the command reads that or not.
    void protect_net_of(const Suite& suite, const std::string& file);
    /// The suite and its net.
    void protect_suite(const Suite& suite, const std::string& file);
    /// The same for a suite that the command has not read yet.
    void protect_suite(const std::string& file);

    /// Refuses an input, a file that cannot be written, and the name of a net.
    void check(const std::string& output) const;
    /// Also refuses an earlier output.
    void claim(const std::string& output);
    /// For an output that may be a net.
    void claim_for_net(const std::string& output);

    /// For outputs that are claimed afterwards.
    void create_folder(const std::string& folder) const;

    /// The output, or a file beside it if a partial result would replace a complete one. It warns
    /// of that.
    std::string file_for(const std::string& output, bool is_partial) const;

    void warn(const std::string& output, std::string message,
              std::vector<std::string> notes = {}) const;

private:
    void refuse_input(const std::string& output) const;

    WarningHandler on_warning_;
    std::function<void()> on_standard_output_;
    /// Both by the identity of a file.
    std::map<std::string, std::string> inputs_;
    std::set<std::string> claimed_;
    /// A net that does not load, so that it is unknown what else that reads.
    std::string broken_net_;
};

} // namespace tinct
