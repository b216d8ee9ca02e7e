#include "testgen/api/common/outputs.hpp"

#include "cpn/formats/load.hpp"
#include "cpn/source/atomic_file.hpp"
#include "cpn/source/files.hpp"
#include "testgen/suite/partial_files.hpp"
#include "testgen/suite/suite_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tinct {
namespace {

namespace fs = std::filesystem;

/// The same for all the names and links of a file, even before it exists. Empty for a device or a
/// pipe, where nothing can be lost.
std::string identity_of(const std::string& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) == 0) {
        return S_ISREG(status.st_mode) ? fmt::format("{}:{}", status.st_dev, status.st_ino) : "";
    }
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(link_target(file), ignored), ignored).string();
}

bool shares_standard_output(int descriptor) {
    struct stat own {};
    struct stat standard {};
    return fstat(descriptor, &own) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           own.st_dev == standard.st_dev && own.st_ino == standard.st_ino;
}

/// Other extensions, such as .csv and .xml, are those of nets and of results alike.
void refuse_name_of_net(const std::string& output) {
    static const std::set<std::string> extensions{".tinct", ".cpn", ".pnml"};
    if (extensions.contains(extension_of(output)) ||
        extensions.contains(extension_of(link_target(output)))) {
        throw InputError(whole(output), "this is the name of a net, and the output is none",
                         {"'tinct convert' writes nets"});
    }
}

/// Whether it exists and is of a kind that nets read, and is no list of steps of ours.
bool may_be_part_of_net(const std::string& file) {
    const fs::path target = link_target(file);
    const std::string opening = opening_of(target);
    return (is_net_file(target) || extension_of(target) == ".sml") && !opening.empty() &&
           !opening.starts_with("variant,test,ends,");
}

/// To open a pipe would wait for its reader.
void try_to_write(const std::string& output) {
    std::error_code absent;
    if (descriptor_named_by(output) || !fs::is_other(output, absent)) {
        const AtomicFile probe(output);
    }
}

} // namespace

void Outputs::protect(const std::string& input, const std::string& what) {
    if (const std::string identity = identity_of(input); !input.empty() && !identity.empty()) {
        inputs_.try_emplace(identity, what);
    }
}

void Outputs::protect_net(const Net& net) {
    protect(net.file, "net");
    for (const std::string& file : net.included_files) {
        protect(file, "net, which reads this file");
    }
}

void Outputs::protect_net_at(const std::string& file) {
    std::error_code absent;
    if (!fs::is_regular_file(file, absent)) {
        return;
    }
    try {
        protect_net(load_net(file));
    } catch (const InputError&) {
        protect(file, "net");
        broken_net_ = file;
    }
}

void Outputs::protect_net_of(const Suite& suite, const std::string& file) {
    const std::string net = (fs::path(file).parent_path() / suite.net).string();
    if (!inputs_.contains(identity_of(net))) {
        protect_net_at(net);
    }
}

void Outputs::protect_suite(const Suite& suite, const std::string& file) {
    protect(file, "suite");
    protect_net_of(suite, file);
}

void Outputs::protect_suite(const std::string& file) {
    std::error_code absent;
    if (fs::is_regular_file(file, absent)) { // A pipe can be read only once.
        protect_suite(read_suite(file), file);
    }
}

void Outputs::refuse_input(const std::string& output) const {
    if (const auto input = inputs_.find(identity_of(output)); input != inputs_.end()) {
        throw InputError(whole(output), "the output would overwrite the " + input->second);
    }
    if (!broken_net_.empty() && may_be_part_of_net(output)) {
        throw InputError(whole(output), "the output might overwrite a part of the net",
                         {broken_net_ + " does not load, so it is unknown which files it reads"});
    }
}

void Outputs::check(const std::string& output) const {
    refuse_input(output);
    refuse_name_of_net(output);
    try_to_write(output);
}

void Outputs::claim(const std::string& output) {
    claim_for_net(output);
    refuse_name_of_net(output);
}

void Outputs::claim_for_net(const std::string& output) {
    if (output.empty()) {
        return;
    }
    refuse_input(output);
    try_to_write(output);
    const std::optional<int> descriptor = descriptor_named_by(output);
    std::string identity = identity_of(output);
    if (descriptor && identity.empty()) {
        identity = fmt::format("descriptor {}", *descriptor);
    }
    if (!identity.empty() && !claimed_.insert(identity).second) {
        throw InputError(whole(output), "two outputs would go to this file");
    }
    if (descriptor && shares_standard_output(*descriptor) && on_standard_output_) {
        on_standard_output_();
    }
}

void Outputs::create_folder(const std::string& folder) const {
    refuse_input(folder);
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw InputError(whole(folder), "cannot make the folder: " + error.message());
    }
}

std::string Outputs::file_for(const std::string& output, bool is_partial) const {
    if (!is_partial) {
        return output;
    }
    const auto is_taken = [&](const fs::path& file) {
        const std::string identity = identity_of(file.string());
        return inputs_.contains(identity) || claimed_.contains(identity);
    };
    std::string file = file_for_partial_result(output, is_taken).string();
    if (file != output) {
        warn(output, "this file is kept; the partial result goes to " + file);
    }
    return file;
}

void Outputs::warn(const std::string& output, std::string message,
                   std::vector<std::string> notes) const {
    if (on_warning_) {
        on_warning_({whole(output), std::move(message), std::move(notes), Severity::Warning});
    }
}

} // namespace tinct
