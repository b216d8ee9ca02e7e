#pragma once

#include "cpn/formats/drawing/net_drawing.hpp"
#include "tools/render/html/blocks.hpp"

namespace tinct {

/// The player, with the drawing of each page, and last that of the agents if the net has any.
/// `unseen` says what it means that a transition has no occurrence.
std::string net_html(const Net& net, const std::vector<PageDrawing>& pages, std::string_view unseen,
                     Drawings drawings);

} // namespace tinct
