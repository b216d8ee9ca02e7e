#pragma once

#include "cpn/formats/drawing/net_drawing.hpp"
#include "testgen/api/commands/survey.hpp"
#include "tools/render/html/traces.hpp"

namespace tinct {

/// The JSON that the page's script reads: what each node stands for in each instance of its page,
/// and the tests and traces. It is safe inside a `script` element.
std::string player_data(const Net& net, const std::vector<PageDrawing>& pages,
                        const SurveyResult& content, const std::vector<Trace>& traces);

} // namespace tinct
