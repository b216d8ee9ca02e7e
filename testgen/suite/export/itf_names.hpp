#pragma once

// Apalache reads the fields of records and the tags of variants in `varTypes`, where it takes only
// ASCII identifiers that are no keyword of its types (Type1Lexer.scala). The names of a state's
// variables are only keys, and may be anything that the format does not use itself.

#include <string>
#include <vector>

namespace tinct {

enum class ItfName { Variable, Field, Tag };

/// For names that stand side by side, as many that can be read and that differ. A name that needs
/// no change keeps it.
std::vector<std::string> itf_names(const std::vector<std::string>& names, ItfName kind);

/// Apalache takes a string such as "OUT_OF_STOCK" for a value of another type, and refuses it
/// (ModelValueHandler.scala). That gets an apostrophe, as does the same with apostrophes.
std::string itf_string(std::string text);

} // namespace tinct
