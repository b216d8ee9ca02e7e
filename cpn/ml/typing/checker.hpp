#pragma once

#include "cpn/ml/syntax/tree.hpp"
#include "cpn/ml/typing/name_table.hpp"
#include "cpn/ml/typing/types.hpp"
#include "cpn/source/diagnostic.hpp"
#include "cpn/source/text_edits.hpp"

#include <map>
#include <set>

namespace tinct {

struct ValueEntry {
    Type* type = nullptr;
    Meaning meaning = {};
    /// Set when the name's declaration failed. Using the name reports that failure again, so one
    /// fault gives one error.
    std::shared_ptr<const InputError> failure = {};
    /// Why the name cannot be used, although it is known. Empty when it can.
    std::string_view refusal = {};
    /// Of a net variable. In CPN Tools no later value hides it from the inscriptions.
    Dialect dialect = Dialect::Tinct;
};

struct TypeEntry {
    std::vector<Type*> parameters = {};
    Type* body = nullptr;
    std::shared_ptr<const InputError> failure = {};
};

/// The names in scope.
struct Scope {
    struct Mark {
        std::size_t values;
        std::size_t types;
    };

    NameTable<ValueEntry> values;
    NameTable<TypeEntry> types;
    /// Where the net's own names begin.
    Mark library_end = {};

    Mark mark() const { return {values.mark(), types.mark()}; }
    void rewind(Mark mark) {
        values.rewind(mark.values);
        types.rewind(mark.types);
    }
};

/// Infers types and writes into the tree what each name means. Throws at the first error.
///
/// It may group the operators of a phrase anew: see readings.cpp.
class Checker {
public:
    Checker(Types& types, Scope& scope);

    /// An expression outside any declaration. Only here may net variables and places appear.
    Type* check_inscription(Expression& expression);
    /// An expression that must be known when the net is loaded.
    Type* check_constant(Expression& expression);
    /// Adds the declared names to the scope, as locals.
    void check_declaration(Declaration& declaration);
    /// A type whose variables are generalised.
    Type* check_signature(const TypeSyntax& syntax);

    /// Unifies, or reports that `what` has the wrong type.
    void require(const Span& span, std::string_view what, Type* found, Type* expected);
    /// Adds a constructor with the given ordinal. `argument` is null for an atom.
    Value add_constructor(const Name& name, std::int64_t ordinal, Type* argument, Type* result);

    const std::vector<Diagnostic>& warnings() const { return warnings_; }
    /// From now on, notes the edits with which both dialects read each checked phrase alike.
    void record_edits_in(TextEdits& edits) { edits_ = &edits; }
    /// Null unless they are recorded.
    TextEdits* edits() const { return edits_; }

private:
    template <typename Check>
    auto top_level(const Span& span, const Check& check) {
        types_.restart();
        annotation_variables_.clear();
        const Scope::Mark mark = scope_.mark();
        try {
            return check();
        } catch (const LimitExceeded& error) {
            scope_.rewind(mark);
            throw InputError(span, error.what());
        } catch (const InputError&) {
            scope_.rewind(mark);
            throw;
        }
    }

    // readings.cpp
    template <typename Phrase>
    Type* check_phrase(Phrase& phrase);
    template <typename Phrase>
    void choose_grouping(Phrase& phrase);
    template <typename Phrase>
    std::optional<std::string> trial_type(Phrase phrase);
    Type* check_as_grouped(Expression& expression);
    Type* check_as_grouped(Declaration& declaration);

    // look_up.cpp
    const ValueEntry& look_up(const Expression& name);
    const ValueEntry* variable_behind(const ValueEntry& value, const Expression& name);
    [[noreturn]] void refuse_unknown(const Expression& name) const;

    // check_expression.cpp
    Type* infer(Expression& expression);
    Type* infer_name(Expression& name);
    Type* infer_application(Expression& application);
    Type* infer_conditional(Expression& conditional);
    Type* infer_let(Expression& let);
    Type* infer_sum(Expression& sum);
    void expect(Expression& expression, std::string_view what, Type* expected);
    void check_clauses(std::vector<Clause>& clauses, const std::vector<Type*>& parameters,
                       Type* result);
    Type* constant_type(Value constant) const;
    using Inference = Type* (Checker::*)(Expression&);
    Type* compound_type(Expression& compound, Inference infer_part);
    std::optional<std::string> overload_for(const Expression& application, Type* argument) const;
    Type* with_stamped_tokens(Expression& multiset, Type* type);
    [[noreturn]] void refuse_argument(const Expression& application, Type* parameter,
                                      Type* argument);

    // check_pattern.cpp
    /// Adds the variables of the patterns to the scope.
    void check_patterns(std::vector<Expression>& patterns, const std::vector<Type*>& expected);
    Type* infer_pattern(Expression& pattern);
    Type* infer_name_pattern(Expression& name);
    Type* infer_constructor_pattern(Expression& pattern);
    Meaning add_local(const std::string& name, Type* type);

    // check_declaration.cpp
    void declare(Declaration& declaration);
    void declare_all(std::vector<Declaration>& declarations);
    void declare_values(std::vector<Clause>& bindings);
    void hide_exception(const std::string* name);
    void declare_functions(std::vector<FunctionDefinition>& functions);
    void declare_types(const std::vector<TypeDefinition>& definitions);
    void declare_scoped(Declaration& declaration, const std::string& prefix);
    void open(const Name& structure);
    Type* translate(const TypeSyntax& syntax);
    Type* translate_closed(const std::optional<TypeSyntax>& syntax,
                           const std::vector<std::string>& parameters);
    Type* translate_named(const TypeSyntax& syntax, const std::vector<Type*>& arguments);

    Types& types_;
    Scope& scope_;
    std::map<std::string, Type*> annotation_variables_;
    std::vector<std::string> pattern_variables_;
    std::uint32_t locals_ = 0;
    std::int64_t exceptions_ = 0;
    bool inputs_allowed_ = false;
    /// Whether a net variable is found behind a later value, and whether that has happened.
    bool variables_come_first_ = true;
    bool took_hidden_variable_ = false;
    std::set<std::string> hidden_variables_;
    std::vector<Diagnostic> warnings_;
    TextEdits* edits_ = nullptr;
};

/// Reports the first label that occurs twice.
void check_distinct_labels(const std::vector<std::string>& labels, const Span& span);

} // namespace tinct
