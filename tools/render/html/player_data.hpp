#pragma once

#include "cpn/formats/drawing/net_drawing.hpp"
#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// A run that the player offers beside the tests.
struct PlayableRun {
    std::string name;
    const Run* run;
};

/// The JSON that the page's script reads: what each node stands for in each instance of its page,
/// and the tests and traces. It is safe inside a `script` element.
std::string player_data(const Net& net, const std::vector<PageDrawing>& pages,
                        const SurveyResult& content, const std::vector<PlayableRun>& runs);

} // namespace tinct
