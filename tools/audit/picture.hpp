// Draws an audit: a plan of each floor, with what was reached and the findings marked.
#pragma once

#include "audit/audit.hpp"
#include "picture/image.hpp"

namespace surefoot::app {

/// The colour that a kind of finding is marked in.
Color finding_color(FindingKind kind);

/// Each mark has the number of its finding in the report, from 1.
Image draw_audit(const Level& level, const AuditReport& report);

}  // namespace surefoot::app
