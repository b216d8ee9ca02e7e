#pragma once

#include "cpn/source/atomic_file.hpp"
#include "testgen/coverage/replayer.hpp"

#include <map>

namespace tinct {

/// Writes tests in the Informal Trace Format of Apalache and Quint. A place is a variable that maps
/// colours to counts, and the event is in Quint's `mbt::actionTaken` and `mbt::nondetPicks`.
///
/// A suite holds values as text, so each test is replayed on the net to get them back.
class ItfWriter {
public:
    ItfWriter(const PreparedNet& net, const SuitePart& part);

    /// Why the test cannot be written, if it is not a run of the net.
    std::optional<Replayer::Fault> find_fault(const SuiteTest& test);
    void write(const SuiteTest& test, AtomicFile& file);

private:
    std::string heading(const SuiteTest& test) const;
    std::string place_type(PlaceId place) const;
    std::string marking_members(const Marking& marking) const;
    std::string event_members(const Event* event) const;

    const PreparedNet& net_;
    const SuitePart& part_;
    Replayer replayer_;
    /// The variables of all transitions.
    std::map<std::string, const ColourSet*> variables_;
};

} // namespace tinct
