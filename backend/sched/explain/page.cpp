#include <fmt/format.h>

#include <ranges>

#include "backend/sched/explain/account.hpp"

// One file with no script. A bar is placed by two numbers, so the size of the page does not grow with its cycles.

namespace lockstep::sched {
namespace {

constexpr int cycles_per_label = 5;

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --cell: 16px; --line: #8883; --run: #4a90d9; --critical: #d9622b; --unit: #3f9d6b; }
body { font: 14px/1.45 system-ui, sans-serif; margin: 1.5rem; background: Canvas; color: CanvasText; }
h1 { font-size: 1.35rem; } h2 { font-size: 1.1rem; margin-top: 2rem; }
h1, h2, li { overflow-wrap: anywhere; }
ul { padding-left: 1.2rem; margin: .3rem 0; }
summary { cursor: pointer; font-weight: 600; margin: .6rem 0; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; }
th, td { text-align: left; vertical-align: top; padding: 1px 10px 1px 0; white-space: nowrap; }
.list td { border-top: 1px solid var(--line); }
.code { font: 13px/1.55 ui-monospace, monospace; }
.chart .code { position: sticky; left: 0; z-index: 1; background: Canvas; }
.chart tr:hover .code { text-decoration: underline; }
.track { position: relative; height: 20px; width: calc(var(--span) * var(--cell));
  background: linear-gradient(90deg, var(--line) 1px, transparent 0) 0 0 / var(--cell) 100%; }
.track > * { position: absolute; top: 2px; height: 16px; left: calc(var(--at) * var(--cell));
  width: max(3px, calc(var(--for) * var(--cell) - 1px)); font: 10px/16px ui-monospace, monospace; text-align: center; }
.key span { display: inline-block; width: 22px; height: 12px; margin: 0 4px 0 14px; }
.key span:first-child { margin-left: 0; }
.run { background: var(--run); } .critical { background: var(--critical); } .unit { background: var(--unit); color: #fff; }
.queued { background: #8886; }
.stall { background: repeating-linear-gradient(135deg, #d33a 0 3px, transparent 0 6px); }
)";

std::string as_html(std::string_view text) {
  std::string safe;
  for (const char character : text) {
    const bool is_special = std::string_view("<>&\"'").find(character) != std::string_view::npos;
    safe += is_special ? fmt::format("&#{};", static_cast<int>(character)) : std::string(1, character);
  }
  return safe;
}

std::string bar(std::string_view kind, int first, int count, std::string_view hint, std::string_view label = "") {
  return fmt::format(R"(<span class="{}" style="--at:{};--for:{}" title="{}">{}</span>)", kind, first, count,
                     as_html(hint), label);
}

std::string chart_row(std::string_view label, std::string_view bars, std::string_view remark) {
  return fmt::format("<tr><td class=\"code\">{}</td><td><div class=\"track\">{}</div></td><td>{}</td></tr>\n",
                     as_html(label), bars, as_html(remark));
}

std::string numbered(const Account& account, NodeIndex node) {
  return fmt::format("#{} {}", node, account.lines[node]);
}

void append_instruction_rows(const Account& account, std::string& out) {
  int previous = -1;
  for (const NodeIndex node : account.shown.order) {
    const Execution& execution = account.timeline[node];
    const int issued = execution.issue.cycle;
    const int latency = account.graph.nodes[node].last_result;
    const std::string stall = account.stall(execution.issue, previous);
    std::string bars;
    if (!stall.empty()) bars += bar("stall", previous + 1, issued - previous - 1, stall);
    if (execution.start != issued) bars += bar("queued", issued, execution.start - issued, "waits in a queue");
    bars += bar(account.is_critical(node) ? "critical" : "run", execution.start, latency,
                fmt::format("starts in cycle {}, latency {}", execution.start, latency));
    out += chart_row(numbered(account, node), bars, stall);
    previous = issued;
  }
}

void append_unit_rows(const Account& account, std::string& out) {
  const std::vector<int> loads = account.unit_loads();
  std::vector<std::string> bars(loads.size());
  for (size_t node = 0; node < account.timeline.size(); ++node) {
    for (const Holding& holding : account.timeline[node].holdings)
      bars[holding.unit] += bar("unit", holding.first, holding.count, numbered(account, node), std::to_string(node));
  }
  for (size_t unit = 0; unit < loads.size(); ++unit) {
    if (loads[unit] != 0)
      out += chart_row(account.unit_name(unit), bars[unit], fmt::format("held for {}", loads[unit]));
  }
}

void append_chart(const Account& account, std::string& out) {
  std::string ruler;
  for (int cycle = 0; cycle < account.span; cycle += cycles_per_label)
    ruler += bar("", cycle, 1, "", std::to_string(cycle));
  out += fmt::format("<div class=\"scroll\"><table class=\"chart\" style=\"--span:{}\">\n", account.span);
  out += chart_row("cycle", ruler, "");
  append_instruction_rows(account, out);
  out += chart_row("units, by cycle", ruler, "");
  append_unit_rows(account, out);
  out += "</table></div>\n";
}

std::string list_start(std::string_view title, std::string_view headings) {
  return fmt::format("<details><summary>{}</summary><div class=\"scroll\"><table class=\"list\">\n<tr>{}</tr>\n", title,
                     headings);
}

constexpr std::string_view list_end = "</table></div></details>\n";

void append_decisions(const Account& account, const Schedule& schedule, std::string& out) {
  out += list_start(fmt::format("Decisions, {}", name_of(schedule)),
                    "<th>Cycle</th><th>Winner</th><th>The other candidates, and why they lost</th>");
  for (const Decision& decision : schedule.decisions) {
    std::string losers;
    for (const Decision::Loser& loser : std::views::reverse(decision.losers))
      losers += fmt::format("<span class=\"code\">{}</span> &mdash; {}<br>", as_html(numbered(account, loser.node)),
                            as_html(account.defeat(loser)));
    out += fmt::format("<tr><td>{}{}</td><td class=\"code\">{}</td><td>{}</td></tr>\n",
                       decision.side == Side::Top ? "" : "end &minus; ", decision.issue.cycle,
                       as_html(numbered(account, decision.winner)), losers.empty() ? "none" : losers);
  }
  out += list_end;
}

void append_dependences(const Account& account, std::string& out) {
  out += list_start("Timings and dependences",
                    "<th>Instruction</th><th>Writes</th><th>Latency</th><th>Depth</th><th>Height</th><th>Follows</th>");
  for (size_t index = 0; index < account.graph.nodes.size(); ++index) {
    const Node& node = account.graph.nodes[index];
    out += fmt::format("<tr><td class=\"code\">{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n",
                       as_html(numbered(account, index)), as_html(account.processor.tables[node.timing->source]),
                       node.last_result, node.depth, node.height, account.dependences(index));
  }
  out += list_end;
}

}  // namespace

std::string page_start(std::string_view title) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
<p class="key"><span class="run"></span>executes<span class="critical"></span>on the critical path
<span class="stall"></span>nothing issues<span class="queued"></span>waits in a queue
<span class="unit"></span>holds a unit</p>
)",
                     as_html(title), style);
}

void append_page(const Account& account, std::string& out) {
  out += fmt::format("<h2>{}</h2>\n<ul>\n", as_html(account.title));
  for (const std::string& sentence : account.summary()) out += fmt::format("<li>{}</li>\n", as_html(sentence));
  out += "</ul>\n";
  append_chart(account, out);
  if (account.decided != nullptr) append_decisions(account, *account.decided, out);
  append_dependences(account, out);
}

}  // namespace lockstep::sched
