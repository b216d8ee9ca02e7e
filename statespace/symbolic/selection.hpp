#pragma once

#include "statespace/structure/target.hpp"
#include "statespace/symbolic/tracer.hpp"

namespace tinct {

/// Picks markings from the diagrams of a saturation. Its functions throw `Effort::Spent`, and can
/// then be asked again.
class Selector {
public:
    explicit Selector(Saturation& saturation)
        : encoding_(&saturation.encoding()), relations_(&saturation.relations()),
          forest_(&saturation.forest()) {}

    /// The markings of the set in which the relation enables nothing.
    NodeId where_disabled(RelationId relation, NodeId node, LevelId level, Effort& effort);

    /// One in which the condition holds. The condition must outlive the selector.
    std::optional<DiagramPath> find(const PtCondition& condition, NodeId set,
                                    ConditionTester& tester, Effort& effort);

    /// All in which it holds. Throws `Inapplicable` if its code fails in one.
    NodeId where(const PtCondition& condition, NodeId set, ConditionTester& tester, Effort& effort);
    /// The greatest value of the sum in a set that is not empty.
    std::int64_t greatest(const PtSum& sum, NodeId set, Effort& effort);

private:
    NodeId where_possible(const PtCondition& condition, NodeId set, Effort& effort);

    Encoding* encoding_;
    Relations* relations_;
    Forest* forest_;
    OperationCache<2> disabled_;
    std::map<std::pair<const PtCondition*, NodeId>, NodeId> selected_;
    std::map<std::pair<const PtCondition*, NodeId>, NodeId> exactly_selected_;
};

} // namespace tinct
