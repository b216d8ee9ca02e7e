#include "cpn/formats/agents/csv.hpp"

#include "cpn/agents/chart.hpp"
#include "cpn/formats/common/names.hpp"
#include "cpn/source/checkpoint.hpp"
#include "cpn/source/letter_case.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// A cell may hold a list with commas, so the line of the first heading decides.
char separator_of(std::string_view text, std::string_view heading) {
    const std::size_t found = in_lower_case(std::string(text)).find(heading);
    text.remove_prefix(found == std::string::npos ? 0
                                                  : text.substr(0, found).find_last_of("\r\n") + 1);
    std::map<char, int> counts;
    bool is_quoted = false;
    for (const char byte : text) {
        is_quoted = is_quoted != (byte == '"');
        if (!is_quoted && (byte == '\n' || byte == '\r') && !counts.empty()) {
            break;
        }
        if (!is_quoted && (byte == '\t' || byte == ';' || byte == ',')) {
            ++counts[byte];
        }
    }
    return std::ranges::max({'\t', ';', ','}, {}, [&](char byte) { return counts[byte]; });
}

/// With a no-break space after it, or a full-width digit, "M1" would be another machine.
std::string with_plain_characters(std::string text) {
    static const std::map<std::string_view, std::string_view> spellings{
        {"\u00A0", " "}, {"\u3000", " "}, {"\uFF10", "0"}, {"\uFF11", "1"},
        {"\uFF12", "2"}, {"\uFF13", "3"}, {"\uFF14", "4"}, {"\uFF15", "5"},
        {"\uFF16", "6"}, {"\uFF17", "7"}, {"\uFF18", "8"}, {"\uFF19", "9"}};
    for (const auto& [written, meant] : spellings) {
        for (std::size_t at = text.find(written); at != std::string::npos;
             at = text.find(written, at)) {
            text.replace(at, written.size(), meant);
        }
    }
    return text;
}

class CsvReader {
public:
    CsvReader(const SourcePointer& source, std::string_view heading)
        : source_(source), text_(source->text) {
        const bool is_named = text_.starts_with("sep=") && text_.size() > 4;
        separator_ = is_named ? text_[4] : separator_of(text_, heading);
        position_ = is_named ? 5 : 0;
    }

    CsvRows read() {
        CsvRows rows(1);
        while (position_ < text_.size()) {
            checkpoint();
            rows.back().push_back(cell());
            const std::string_view rest = text_.substr(position_);
            if (!rest.empty() && rest[0] != separator_) {
                rows.emplace_back();
            }
            position_ += rest.starts_with("\r\n") ? 2 : 1;
        }
        return rows;
    }

private:
    Name cell() {
        position_ = static_cast<std::uint32_t>(
            std::min(text_.find_first_not_of(' ', position_), text_.size()));
        Span span{source_, position_, position_};
        std::string content = text_.substr(position_).starts_with('"') ? quoted_part() : "";
        while (position_ < text_.size() && text_[position_] != separator_ &&
               text_[position_] != '\n' && text_[position_] != '\r') {
            content += text_[position_++];
        }
        span.end = position_;
        content = with_plain_characters(std::move(content));
        content.erase(content.find_last_not_of(" \r\n") + 1);
        std::ranges::replace(content, '\n', ';');
        return {on_one_line(content), span};
    }

    std::string quoted_part() {
        const Span opening{source_, position_, position_ + 1};
        std::string content;
        do {
            const std::size_t closing = text_.find('"', position_ + 1);
            if (closing == std::string_view::npos) {
                throw InputError(opening, "this quote is never closed");
            }
            content += position_ == opening.begin ? "" : "\"";
            content += text_.substr(position_ + 1, closing - position_ - 1);
            position_ = static_cast<std::uint32_t>(closing + 1);
        } while (text_.substr(position_).starts_with('"'));
        return content;
    }

    const SourcePointer& source_;
    std::string_view text_;
    char separator_;
    std::uint32_t position_;
};

} // namespace

CsvRows read_csv(const SourcePointer& source, std::string_view heading) {
    return CsvReader(source, heading).read();
}

} // namespace tinct
