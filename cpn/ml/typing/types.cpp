#include "cpn/ml/typing/types.hpp"

#include "cpn/ml/values/value.hpp"
#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <limits>

namespace tinct {
namespace {

constexpr unsigned generalised = std::numeric_limits<unsigned>::max();

bool is_number(const std::string& label) {
    return label[0] >= '0' && label[0] <= '9';
}

Type* find_field(const Type* type, const std::string& label) {
    const auto found = std::find(type->labels.begin(), type->labels.end(), label);
    return found == type->labels.end()
               ? nullptr
               : type->arguments[static_cast<std::size_t>(found - type->labels.begin())];
}

void add_field(Type& type, const std::string& label, Type* field) {
    const auto place = std::lower_bound(type.labels.begin(), type.labels.end(), label, label_less);
    type.arguments.insert(type.arguments.begin() + (place - type.labels.begin()), field);
    type.labels.insert(place, label);
}

Type with_fields(Type::Kind kind, const std::vector<std::string>& labels,
                 const std::vector<Type*>& fields) {
    Type type{kind};
    for (std::size_t index = 0; index < labels.size(); ++index) {
        add_field(type, labels[index], fields[index]);
    }
    return type;
}

} // namespace

/// One step of a traversal. A few lines of ML can have a type of exponential size.
class Types::Step {
public:
    explicit Step(Types& types) : types_(types) {
        constexpr unsigned max_depth = 1000;
        constexpr std::size_t max_work = 5'000'000;
        checkpoint();
        if (types.depth_ >= max_depth || ++types.work_ > max_work) {
            throw LimitExceeded("the type of this is too large");
        }
        ++types.depth_;
    }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { --types_.depth_; }

private:
    Types& types_;
};

bool label_less(const std::string& left, const std::string& right) {
    if (is_number(left) != is_number(right)) {
        return is_number(left);
    }
    if (is_number(left) && left.size() != right.size()) {
        return left.size() < right.size();
    }
    return left < right;
}

bool are_tuple_labels(const std::vector<std::string>& labels) {
    return labels.size() > 1 && labels.back() == std::to_string(labels.size());
}

Type* resolve(Type* type) {
    while (type->link != nullptr) {
        type = type->link;
    }
    return type;
}

Types::Types()
    : list_name(new_name("list")), timed_name(new_name("timed")), unit(named(new_name("unit"))),
      boolean(named(new_name("bool"))), integer(named(new_name("int"))),
      real(named(new_name("real"))), character(named(new_name("char"))),
      string(named(new_name("string"))), exception(named(new_name("exn"))) {}

Type* Types::add(Type type) {
    type.level = level_;
    type.ground = type.kind != Type::Kind::Variable &&
                  std::all_of(type.arguments.begin(), type.arguments.end(),
                              [](Type* argument) { return resolve(argument)->ground; });
    return &types_.emplace_back(std::move(type));
}

const std::string* Types::new_name(std::string name) {
    return &names_.emplace_back(std::move(name));
}

Type* Types::named(const std::string* name, std::vector<Type*> arguments) {
    return add({Type::Kind::Named, name, std::move(arguments)});
}

Type* Types::variable(TypeClass type_class) {
    Type* type = add({});
    type->type_class = type_class;
    return type;
}

Type* Types::record_with(const std::vector<std::string>& labels, const std::vector<Type*>& fields) {
    return add(with_fields(Type::Kind::Variable, labels, fields));
}

Type* Types::record(const std::vector<std::string>& labels, const std::vector<Type*>& fields) {
    return add(with_fields(Type::Kind::Record, labels, fields));
}

Type* Types::tuple(const std::vector<Type*>& components) {
    Type type{Type::Kind::Record, nullptr, components};
    for (std::size_t position = 1; position <= components.size(); ++position) {
        type.labels.push_back(std::to_string(position));
    }
    return add(std::move(type));
}

Type* Types::function(Type* parameter, Type* result) {
    return add({Type::Kind::Function, nullptr, {parameter, result}});
}

Type* Types::aliased(Type* type, std::string alias) {
    Type* result = add(*resolve(type));
    result->alias = std::move(alias);
    return result;
}

void Types::restart() {
    level_ = 0;
    work_ = 0;
}

void Types::remember(Type* type) {
    trail_.emplace_back(type, *type);
}

bool Types::unify(Type* left, Type* right) {
    trail_.clear();
    if (unify_parts(left, right)) {
        return true;
    }
    for (; !trail_.empty(); trail_.pop_back()) {
        *trail_.back().first = trail_.back().second;
    }
    return false;
}

bool Types::unify_parts(Type* left, Type* right) {
    const Step step(*this);
    left = resolve(left);
    right = resolve(right);
    if (left == right) {
        return true;
    }
    if (left->kind == Type::Kind::Variable) {
        return right->kind == Type::Kind::Variable ? merge(right, left) : bind(left, right);
    }
    if (right->kind == Type::Kind::Variable) {
        return bind(right, left);
    }
    return left->kind == right->kind && left->name == right->name &&
           left->labels == right->labels &&
           std::equal(left->arguments.begin(), left->arguments.end(), right->arguments.begin(),
                      [this](Type* one, Type* other) { return unify_parts(one, other); });
}

bool Types::admits(TypeClass type_class, const Type* type) const {
    const bool is_number = type->name == integer->name || type->name == real->name;
    const bool is_text = type->name == string->name || type->name == character->name;
    return type_class == TypeClass::Any || is_number ||
           (type_class == TypeClass::Ordered && is_text);
}

bool Types::bind(Type* variable, Type* type) {
    if (!admits(variable->type_class, type) || !lower_levels(type, variable->level, variable)) {
        return false;
    }
    remember(variable);
    variable->link = type;
    for (std::size_t index = 0; index < variable->labels.size(); ++index) {
        Type* field = find_field(type, variable->labels[index]);
        if (field == nullptr || !unify_parts(variable->arguments[index], field)) {
            return false;
        }
    }
    return true;
}

/// Links `variable` to `other`, which takes on the demands of both.
bool Types::merge(Type* variable, Type* other) {
    if (!lower_levels(other, variable->level, variable) ||
        !lower_levels(variable, other->level, other)) {
        return false;
    }
    remember(variable);
    remember(other);
    variable->link = other;
    other->type_class = std::max(other->type_class, variable->type_class);
    for (std::size_t index = 0; index < variable->labels.size(); ++index) {
        Type* field = find_field(other, variable->labels[index]);
        if (field == nullptr) {
            add_field(*other, variable->labels[index], variable->arguments[index]);
        } else if (!unify_parts(variable->arguments[index], field)) {
            return false;
        }
    }
    return other->type_class == TypeClass::Any || other->labels.empty();
}

/// Fails when `forbidden` occurs in the type, which would make an infinite type.
bool Types::lower_levels(Type* type, unsigned level, const Type* forbidden) {
    type = resolve(type);
    if (type->ground || type == forbidden) {
        return type->ground;
    }
    const Step step(*this);
    if (type->kind == Type::Kind::Variable && type->level > level) {
        remember(type);
        type->level = level;
    }
    return std::all_of(type->arguments.begin(), type->arguments.end(),
                       [&](Type* argument) { return lower_levels(argument, level, forbidden); });
}

void Types::restrict(Type* type) {
    lower_levels(type, level_, nullptr);
}

void Types::generalise(Type* type) {
    type = resolve(type);
    if (type->ground) {
        return;
    }
    const Step step(*this);
    if (type->kind == Type::Kind::Variable && type->level > level_) {
        type->level = generalised;
    }
    for (Type* argument : type->arguments) {
        generalise(argument);
    }
}

Type* Types::instantiate(Type* type, Substitution substitution) {
    return copy(type, substitution);
}

Type* Types::copy(Type* type, Substitution& substitution) {
    type = resolve(type);
    if (type->ground || (type->kind == Type::Kind::Variable && type->level != generalised)) {
        return type;
    }
    if (const auto found = substitution.find(type); found != substitution.end()) {
        return found->second;
    }
    const Step step(*this);
    Type fresh = *type;
    for (Type*& argument : fresh.arguments) {
        argument = copy(argument, substitution);
    }
    return substitution[type] = add(std::move(fresh));
}

} // namespace tinct
