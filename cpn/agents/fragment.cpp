#include "cpn/agents/fragment.hpp"

namespace tinct {

Fragment::Fragment(std::string text, const Span& written)
    : text_(std::move(text)), origins_{{0, static_cast<std::uint32_t>(text_.size()), written}} {}

SourcePointer Fragment::to_source(const std::string& file) const {
    return std::make_shared<const Source>(Source{file, text_, {}, origins_});
}

Fragment& Fragment::operator+=(const Fragment& more) {
    const auto offset = static_cast<std::uint32_t>(text_.size());
    for (const auto& [begin, end, written] : more.origins_) {
        origins_.push_back({begin + offset, end + offset, written});
    }
    text_ += more.text_;
    return *this;
}

Fragment joined_by(std::string_view separator, const std::vector<Fragment>& parts) {
    Fragment whole;
    for (const Fragment& part : parts) {
        whole += std::string(&part == parts.data() ? "" : separator);
        whole += part;
    }
    return whole;
}

Fragment tuple_of(const std::vector<Fragment>& parts) {
    return parts.size() == 1 ? parts[0] : "(" + joined_by(", ", parts) + ")";
}

Fragment renamed(const Expression& expression, const std::map<std::string, std::string>& names) {
    // Binders are renamed along with their uses, so what they hide stays hidden.
    std::map<std::uint32_t, const Expression*> mentions;
    visit_all(expression, [&](const Expression& part) {
        if (part.kind == Expression::Kind::Name && names.contains(part.name)) {
            mentions.emplace(part.span.begin, &part);
        }
    });
    Fragment result;
    Span rest = expression.span;
    const auto copy_up_to = [&](std::uint32_t end) {
        if (end > rest.begin) {
            result += Fragment::copy_of(Span{rest.source, rest.begin, end});
        }
    };
    for (const auto& [begin, mention] : mentions) {
        copy_up_to(begin);
        result += Fragment(names.at(mention->name), mention->span);
        rest.begin = mention->span.end;
    }
    copy_up_to(rest.end);
    const bool is_word =
        expression.kind == Expression::Kind::Constant ||
        (expression.kind == Expression::Kind::Name &&
         (!mentions.empty() || !std::islower(static_cast<unsigned char>(expression.name[0]))));
    return is_word ? result : "(" + result + ")";
}

} // namespace tinct
