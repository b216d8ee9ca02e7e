#include "cpn/net/flatten.hpp"

#include "cpn/source/checkpoint.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t max_elements = 2'000'000;
constexpr std::size_t max_module_depth = 200;

/// The flat place for each name on a page.
using PlaceIds = std::map<std::string, std::uint32_t>;

/// Where in the hierarchy a page is being written out.
struct Site {
    /// Null for the top of the net.
    const Module* module = nullptr;
    std::size_t number = 0;
    /// The names of the instances that lead here, each with a dot.
    std::string path;
};

/// Of a page with its instances written out.
struct Extent {
    std::size_t elements = 0;
    std::size_t depth = 0;
};

class Flattener {
public:
    explicit Flattener(const Net& net) : net_(net) {}

    FlatNet run() {
        check_distinct_names(net_.modules, "module", diagnostics_);
        check_page(net_);
        for (const Module& module : net_.modules) {
            check_page(module);
            modules_.emplace(module.name.text, &module);
        }
        check_size(net_);
        add_page(net_, {}, {});
        for (const Module& module : net_.modules) {
            if (!instance_counts_.contains(&module)) {
                diagnostics_.add(
                    Diagnostic{module.name.span,
                               "this module has no instance, so it is not checked and not used",
                               {},
                               Severity::Warning});
            }
        }
        if (!diagnostics_.has_errors()) { // A quoted name can equal one that an instance makes.
            check_distinct_names(flat_.places, "place", diagnostics_);
            check_distinct_names(flat_.transitions, "transition", diagnostics_);
        }
        flat_.diagnostics = diagnostics_.all();
        return std::move(flat_);
    }

private:
    void check_page(const Page& page) {
        check_distinct_names(page.places, "place", diagnostics_);
        check_distinct_names(page.transitions, "transition", diagnostics_);
        check_distinct_names(page.instances, "instance", diagnostics_);
    }

    /// Counts without writing anything out, so a refusal is quick. It also finds cycles.
    Extent check_size(const Page& page) {
        Extent extent{1 + page.places.size() + page.transitions.size()};
        for (const Instance& instance : page.instances) {
            const Extent inner = extent_of(instance);
            extent = {extent.elements + inner.elements, std::max(extent.depth, inner.depth + 1)};
        }
        if (extent.elements > max_elements) {
            throw InputError(whole(net_.file), "with its instances written out, the net has more "
                                               "than 2,000,000 places and transitions");
        }
        return extent;
    }

    Extent extent_of(const Instance& instance) {
        const Module& module = module_of(instance);
        if (std::ranges::find(open_modules_, &module) != open_modules_.end()) {
            throw InputError(instance.module.span,
                             fmt::format("the module {} contains itself", module.name.text));
        }
        if (open_modules_.size() + extents_[&module].depth >= max_module_depth) {
            throw InputError(instance.module.span, "modules are nested more than 200 deep");
        }
        if (extents_[&module].elements == 0) {
            open_modules_.push_back(&module);
            extents_[&module] = check_size(module);
            open_modules_.pop_back();
        }
        return extents_[&module];
    }

    void add_page(const Page& page, const Site& site, PlaceIds places) {
        for (const Place& place : page.places) {
            add_place(place, site, places);
        }
        for (const Transition& transition : page.transitions) {
            add_transition(transition, site, places);
        }
        for (const Instance& instance : page.instances) {
            add_instance(instance, site, places);
        }
    }

    static std::string own_name(const std::string& name, const Site& site) {
        return site.module == nullptr
                   ? name
                   : fmt::format("{}'{} {}", site.module->name.text, name, site.number);
    }

    static void add_names(NameIndex& index, const std::string& name, const Site& site,
                          std::uint32_t element) {
        index.add(own_name(name, site), element, true);
        if (site.module != nullptr) {
            const std::string qualified = site.module->name.text + "'" + name;
            for (const std::string& other : {fmt::format("{}_{}", qualified, site.number),
                                             qualified, site.path + name, name}) {
                index.add(other, element, false);
            }
        }
    }

    /// The outermost socket, or the first place of a fusion set, gives the initial marking.
    void add_place(const Place& place, const Site& site, PlaceIds& places) {
        const auto next = static_cast<std::uint32_t>(flat_.places.size());
        const auto connected = places.find(place.name.text);
        std::uint32_t id = connected != places.end() ? connected->second : next;
        if (place.fusion_set) {
            const std::uint32_t fused =
                fusion_sets_.emplace(place.fusion_set->text, id).first->second;
            if (id != next && id != fused) {
                throw InputError(place.name.span,
                                 "a connected port cannot also be in a fusion set");
            }
            id = fused;
        }
        if (id == next) {
            flat_.places.push_back({{own_name(place.name.text, site), place.name.span},
                                    place.colour_set,
                                    place.initial_marking});
        } else if (place.fusion_set) {
            check_fused(place, flat_.places[id]);
        }
        places[place.name.text] = id;
        add_names(flat_.place_names, place.name.text, site, id);
    }

    void check_fused(const Place& place, const Place& first) {
        if (place.initial_marking &&
            (!first.initial_marking ||
             first.initial_marking->span.text() != place.initial_marking->span.text())) {
            diagnostics_.add(Diagnostic{
                place.initial_marking->span,
                fmt::format("this initial marking is ignored: the fusion set takes that of {}",
                            first.name.text),
                {},
                Severity::Warning});
        }
    }

    static std::uint32_t place_on_page(const Name& name, const PlaceIds& places) {
        const auto found = places.find(name.text);
        if (found == places.end()) {
            std::vector<std::string> names;
            for (const auto& [known, id] : places) {
                names.push_back(known);
            }
            throw unknown_name("place", name, names);
        }
        return found->second;
    }

    /// An arc at the top of the net is left as it is: it may use any name of any place.
    void add_transition(Transition transition, const Site& site, const PlaceIds& places) {
        if (site.module != nullptr) {
            std::erase_if(transition.arcs, [&](const Arc& arc) {
                return !diagnostics_.attempt([&] { place_on_page(arc.place, places); });
            });
            for (Arc& arc : transition.arcs) {
                arc.place.text = flat_.places[places.at(arc.place.text)].name.text;
            }
        }
        const auto id = static_cast<std::uint32_t>(flat_.transitions.size());
        add_names(flat_.transition_names, transition.name.text, site, id);
        transition.name.text = own_name(transition.name.text, site);
        transition.position.reset();
        if (site.module != nullptr) {
            transition.instance = fmt::format("{} {}", site.module->name.text, site.number);
        }
        flat_.transitions.push_back(std::move(transition));
    }

    const Module& module_of(const Instance& instance) const {
        const auto found = modules_.find(instance.module.text);
        if (found == modules_.end()) {
            throw unknown_name("module", instance.module, names_of(net_.modules));
        }
        return *found->second;
    }

    static PlaceIds connect(const Instance& instance, const Module& module,
                            const PlaceIds& sockets) {
        std::vector<std::string> ports;
        for (const Place& place : module.places) {
            if (place.is_port) {
                ports.push_back(place.name.text);
            }
        }
        PlaceIds connected;
        for (const auto& [port, socket] : instance.connections) {
            if (std::ranges::find(ports, port.text) == ports.end()) {
                throw unknown_name("port", port, ports);
            }
            if (!connected.emplace(port.text, place_on_page(socket, sockets)).second) {
                throw InputError(port.span,
                                 fmt::format("the port {} is connected twice", port.text));
            }
        }
        return connected;
    }

    void add_instance(const Instance& instance, const Site& outer, const PlaceIds& sockets) {
        const Module& module = module_of(instance);
        add_page(module,
                 {&module, ++instance_counts_[&module], outer.path + instance.name.text + "."},
                 connect(instance, module, sockets));
    }

    const Net& net_;
    FlatNet flat_;
    DiagnosticList diagnostics_;
    PlaceIds fusion_sets_;
    std::map<const Module*, std::size_t> instance_counts_;
    std::vector<const Module*> open_modules_;
    std::map<std::string, const Module*> modules_;
    std::map<const Module*, Extent> extents_;
};

} // namespace

void NameIndex::add(const std::string& name, std::uint32_t element, bool is_own_name) {
    checkpoint();
    if (element == own_names_.size()) {
        own_names_.push_back(name);
    }
    Entry& entry = entries_[name];
    if (is_own_name && !entry.is_own_name) {
        entry = {{element}, true};
    } else if (!entry.is_own_name &&
               std::ranges::find(entry.elements, element) == entry.elements.end()) {
        entry.elements.push_back(element);
    }
}

const std::vector<std::uint32_t>& NameIndex::all(const Name& name) const {
    const auto found = entries_.find(name.text);
    if (found == entries_.end()) {
        throw unknown_name(what_, name, names());
    }
    return found->second.elements;
}

std::uint32_t NameIndex::the_one(const Name& name) const {
    const std::vector<std::uint32_t>& elements = all(name);
    if (elements.size() > 1) {
        throw InputError(
            name.span, fmt::format("several {}s are called '{}', such as \"{}\" and \"{}\"", what_,
                                   name.text, own_names_[elements[0]], own_names_[elements[1]]));
    }
    return elements[0];
}

std::vector<std::string> NameIndex::names() const {
    std::vector<std::string> names;
    for (const auto& [name, entry] : entries_) {
        names.push_back(name);
    }
    return names;
}

FlatNet flatten(const Net& net) {
    return Flattener(net).run();
}

} // namespace tinct
