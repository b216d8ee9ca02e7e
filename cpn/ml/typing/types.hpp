#pragma once

#include <deque>
#include <initializer_list>
#include <string>
#include <unordered_map>
#include <vector>

namespace tinct {

/// What a type variable may become. Each class is contained in the one before it.
enum class TypeClass { Any, Ordered, Number };

/// A type, or a variable that unification may link to one.
struct Type {
    enum class Kind { Variable, Named, Record, Function };

    Kind kind = Kind::Variable;
    /// For a named type. Two are the same type when they point at the same string.
    const std::string* name = nullptr;
    /// Type arguments; parameter and result; or fields, in parallel with `labels`. A variable's
    /// fields are those that it must have, as `#x r` asks of `r`.
    std::vector<Type*> arguments = {};
    /// In `label_less` order. A tuple is a record with the labels 1 to n.
    std::vector<std::string> labels = {};
    Type* link = nullptr;
    unsigned level = 0;
    TypeClass type_class = TypeClass::Any;
    /// Holds no variable, so that traversals can stop here.
    bool ground = false;
    /// The colour set that stands for this type, which messages show instead of its structure.
    std::string alias = {};
};

/// Numbers first, by value; then names.
bool label_less(const std::string& left, const std::string& right);
bool are_tuple_labels(const std::vector<std::string>& labels);

/// Follows links.
Type* resolve(Type* type);

/// Owns types, and does the work of Hindley-Milner inference on them, with levels for
/// generalisation (Rémy). Unlike in Standard ML, a function stays polymorphic in the records that
/// it selects from (Ohori) and in overloaded arithmetic, so it needs no annotation.
class Types {
public:
    Types();
    Types(const Types&) = delete;
    Types& operator=(const Types&) = delete;

    const std::string* new_name(std::string name);
    Type* named(const std::string* name, std::vector<Type*> arguments = {});
    Type* variable(TypeClass type_class = TypeClass::Any);
    /// A variable for any record that has at least these fields.
    Type* record_with(const std::vector<std::string>& labels, const std::vector<Type*>& fields);
    Type* record(const std::vector<std::string>& labels, const std::vector<Type*>& fields);
    Type* tuple(const std::vector<Type*>& components);
    Type* function(Type* parameter, Type* result);
    Type* list(Type* element) { return named(list_name, {element}); }
    Type* timed(Type* colour) { return named(timed_name, {colour}); }
    Type* aliased(Type* type, std::string alias);

    /// Makes the two the same type. On failure nothing has changed.
    bool unify(Type* left, Type* right);

    /// Variables made between `enter` and `leave` can be generalised afterwards.
    void enter() { ++level_; }
    void leave() { --level_; }
    void generalise(Type* type);
    /// The opposite: keeps the type's variables from being generalised by a later declaration.
    void restrict(Type* type);
    /// Starts a new top-level phrase, with a fresh allowance of work.
    void restart();

    using Substitution = std::unordered_map<Type*, Type*>;
    /// A copy with fresh variables for the generalised ones that the substitution lacks.
    Type* instantiate(Type* type, Substitution substitution = {});

private:
    class Step;

    Type* add(Type type);
    Type* copy(Type* type, Substitution& substitution);
    bool unify_parts(Type* left, Type* right);
    bool bind(Type* variable, Type* type);
    bool merge(Type* variable, Type* other);
    bool admits(TypeClass type_class, const Type* type) const;
    bool lower_levels(Type* type, unsigned level, const Type* forbidden);
    void remember(Type* type);

    std::deque<Type> types_;
    std::deque<std::string> names_;
    /// The earlier contents of the variables that the current unification has changed.
    std::vector<std::pair<Type*, Type>> trail_;
    unsigned level_ = 0;
    unsigned depth_ = 0;
    std::size_t work_ = 0;

public:
    const std::string* const list_name;
    const std::string* const timed_name;
    Type* const unit;
    Type* const boolean;
    Type* const integer;
    Type* const real;
    Type* const character;
    Type* const string;
    Type* const exception;
};

/// The types as text, with one naming of variables for all of them.
std::vector<std::string> describe(std::initializer_list<Type*> types);
std::string describe(Type* type);

} // namespace tinct
