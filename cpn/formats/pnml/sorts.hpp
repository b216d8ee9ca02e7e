#pragma once

#include "cpn/formats/pnml/labels.hpp"
#include "cpn/net/net.hpp"

#include <deque>

namespace tinct {

/// A PNML sort, under the name of the colour set that stands for it.
struct Sort {
    enum class Kind { Dot, Bool, Number, Enumeration, Product };

    Kind kind;
    std::string name;
    std::vector<const Sort*> components = {};
};

/// CPN ML for a PNML term.
struct TermText {
    std::string text;
    const Sort* sort = nullptr;
    bool is_multiset = false;
    /// Whether it needs no brackets as an operand.
    bool is_atomic = true;
    /// For the members of an element of a partition: its position there. A colour "equals" it by
    /// being one of them.
    std::optional<std::size_t> class_rank = {};

    bool is_class() const { return class_rank.has_value(); }
    std::string operand() const { return is_atomic ? text : "(" + text + ")"; }
};

/// Declares the sorts and variables of a symmetric net in CPN ML, each when it is first needed.
class Sorts {
public:
    Sorts(std::string file, Net& net);

    /// Takes note of the declarations under the node, wherever in the file they stand.
    void index(pugi::xml_node net);
    /// Declares all that was noted.
    void declare_all();

    const Sort& sort_of(pugi::xml_node sort);
    const Sort& product_of(const std::vector<const Sort*>& components,
                           const std::string& name = "");
    /// An enumeration of PIPE's token classes, which `named` then knows by their ids.
    const Sort& token_classes(const std::vector<pugi::xml_node>& classes);
    const Sort& dot() const { return sorts_[0]; }
    const Sort& boolean() const { return sorts_[1]; }
    const Sort& number() const { return sorts_[2]; }

    /// A variable, a constant of an enumeration, or an element of a partition.
    const TermText& named(const std::string& id);
    /// The declaration with this id.
    pugi::xml_node declaration(const std::string& id) const;
    bool is_used_as_sort(pugi::xml_node partition) const {
        return used_ids_.contains(partition.attribute("id").value());
    }
    /// Declares, once, a function with these clauses, and returns the name that it got.
    const std::string& function(const std::string& name, const std::string& clauses);

private:
    void note(pugi::xml_node declaration);
    std::string claim(pugi::xml_node declaration, const std::string& prefix);
    void declare(const std::string& text);
    const Sort& declared_sort(pugi::xml_node declaration);
    const Sort& define(const std::string& name, pugi::xml_node form);
    const Sort& add(Sort sort, const std::string& body);
    const Sort& with_body(Sort sort, const std::string& body);
    const Sort& enumeration(const std::string& name, const std::vector<pugi::xml_node>& constants);

    std::string file_;
    Net* net_;
    UniqueNames names_;
    std::deque<Sort> sorts_;
    std::vector<pugi::xml_node> in_order_;
    std::set<std::string> used_ids_;
    std::map<std::string, pugi::xml_node> declarations_;
    /// Null while it is being declared.
    std::map<pugi::xml_node, const Sort*> declared_sorts_;
    std::map<std::string, const Sort*> sorts_by_body_;
    std::map<std::string, TermText> named_;
    std::map<std::string, std::string> functions_;
};

} // namespace tinct
