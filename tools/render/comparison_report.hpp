#pragma once

// What `compare` says.

#include "testgen/generate/levels/compare.hpp"
#include "tools/render/sheet.hpp"

namespace tinct {

/// A table, and what its words mean.
struct ExplainedSheet {
    struct Term {
        std::string name;
        std::string meaning;
    };

    Sheet sheet;
    std::vector<Term> terms = {};
};

struct ComparisonTables {
    /// How many tests each level needs.
    ExplainedSheet tests;
    /// Lines about what the incremental suite saves. May be empty.
    std::string saving = {};
    /// What the suites miss, or what the levels add.
    std::vector<ExplainedSheet> remarks = {};
    std::vector<ExplainedSheet> details = {};
};

enum class Details { Folded, Shown };

ComparisonTables comparison_tables(const Comparison& comparison);

/// Empty unless a limit has cut a search short.
std::string comparison_notice(const Comparison& comparison);

std::string comparison_text(const ComparisonTables& tables, Details details);
std::string comparison_markdown(const ComparisonTables& tables, Details details);
std::string comparison_csv(const ComparisonTables& tables);

} // namespace tinct
