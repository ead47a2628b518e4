#include "backend/sched/explain/account.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backend/sched/paths.hpp"

namespace lockstep::sched {
namespace {

std::string count_cycles(int count) { return fmt::format("{} cycle{}", count, count == 1 ? "" : "s"); }

const Schedule* decided_attempt(const RegionReport& report) {
  return report.chosen.direction ? &report.chosen : &report.attempts[1];
}

}  // namespace

std::string_view name_of(const Schedule& schedule) {
  return schedule.direction ? direction_names[static_cast<size_t>(*schedule.direction)] : "source order";
}

Account::Account(const RegionReport& report, std::string title, std::vector<std::string> lines, bool as_written)
    : processor(report.processor),
      graph(report.graph),
      title(std::move(title)),
      lines(std::move(lines)),
      shown(as_written ? report.attempts.front() : report.chosen),
      decided(as_written ? nullptr : decided_attempt(report)),
      critical(critical_nodes(graph)),
      report_(report) {
  span = Pipeline(processor).run(graph, shown.order, &timeline) + 1;
  for (const Execution& execution : timeline) {
    for (const Holding& holding : execution.holdings) span = std::max(span, holding.first + holding.count);
  }
}

bool Account::is_critical(NodeIndex node) const { return std::ranges::binary_search(critical, node); }

std::string Account::resource_name(size_t resource) const {
  const std::string_view name = processor.tables[processor.resources()[resource].origin.name];
  return name.empty() ? fmt::format("resource{}", resource) : std::string(name);
}

std::string Account::unit_name(uint16_t unit) const {
  size_t resource = 0;
  while (processor.resources()[resource].is_group || std::ranges::count(processor.units(resource), unit) == 0)
    ++resource;
  const std::span<const uint16_t> units = processor.units(resource);
  return resource_name(resource) + (units.size() == 1 ? "" : fmt::format(".{}", unit - units.front()));
}

std::vector<int> Account::unit_loads() const {
  std::vector<int> loads(processor.model.unit_count);
  for (const Execution& execution : timeline) {
    for (const Holding& holding : execution.holdings) loads[holding.unit] += holding.count;
  }
  return loads;
}

std::string Account::describe_loop() const {
  const LoopBounds& loop = *graph.loop;
  std::string nodes;
  for (size_t node = 0; node < graph.nodes.size(); ++node) {
    if (graph.nodes[node].is_recurrent) nodes += fmt::format("{}#{}", nodes.empty() ? ", through " : " ", node);
  }
  return fmt::format(
      "Loop: a cyclic path of {}{}; at least {} an iteration; iterations {}", count_cycles(loop.cyclic_path), nodes,
      count_cycles(loop.iteration_cycles),
      loop.overlaps ? "overlap, which hides other latencies" : "do not overlap enough to hide latencies");
}

std::string Account::describe_attempts() const {
  std::string text = "Orders:";
  for (const Schedule& attempt : report_.attempts) {
    text += fmt::format("{} {}, {}", &attempt == report_.attempts.data() ? "" : ";", name_of(attempt),
                        count_cycles(attempt.cycles));
    if (attempt.excess != 0) text += fmt::format(", {} more values than registers", attempt.excess);
    if (attempt.fused_pairs != 0) text += fmt::format(", {} fused", attempt.fused_pairs);
    if (&attempt == &report_.chosen) text += " (chosen)";
  }
  return text;
}

std::vector<std::string> Account::summary() const {
  std::vector<std::string> sentences = {
      fmt::format("Critical path: {}, through #{}", count_cycles(graph.critical_path), fmt::join(critical, " #"))};
  if (graph.loop) sentences.push_back(describe_loop());
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const Node& node = graph.nodes[index];
    if (node.clustered.after != no_node)
      sentences.push_back(fmt::format("Cluster: #{} and #{} are neighbours in memory", index, node.clustered.after));
    if (node.fused.after == no_node) continue;
    const tables::FusionRow& fusion =
        *processor.fusion(report_.function, node.instruction, graph.nodes[node.fused.after].instruction);
    sentences.push_back(
        fmt::format("Fusion: #{} with #{}, by {}", index, node.fused.after, processor.tables[fusion.origin.name]));
  }
  if (graph.nodes.back().urgency != 0) {
    sentences.push_back(fmt::format("Branch: a misprediction costs {}, so the path to its condition counts {} longer",
                                    count_cycles(processor.model.mispredict_penalty),
                                    count_cycles(graph.nodes.back().urgency)));
  }
  sentences.push_back(describe_attempts());
  return sentences;
}

std::string Account::dependences(NodeIndex node) const {
  std::vector<std::string> parts;
  for (const Edge& edge : graph.predecessors(node)) {
    std::string part = fmt::format("#{} {}", edge.from, dependence_names[static_cast<size_t>(edge.kind)]);
    if (edge.carries_value) part += fmt::format(" {}", edge.latency);
    if (std::ranges::count(parts, part) == 0) parts.push_back(std::move(part));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string Account::stall(const Issue& issue, int previous_cycle) const {
  const int lost = issue.cycle - previous_cycle - 1;
  if (lost <= 0) return "";
  const std::string length = "stall of " + count_cycles(lost);
  switch (issue.wait) {
    case Wait::Operands: return length + " for an operand";
    case Wait::Resource: return length + " for " + resource_name(issue.resource);
    case Wait::Queue: return length + " for room in the queue of " + resource_name(issue.resource);
    case Wait::WriteBack: return length + " so that results are written in order";
    case Wait::Window: return length + " for room in the window";
    case Wait::Width:
    case Wait::Nothing: break;
  }
  return length + " while earlier micro-operations issue";
}

std::string Account::defeat(const Decision::Loser& loser) const {
  const std::string_view name = criterion_names[static_cast<size_t>(loser.criterion)];
  const auto with = [&](std::string_view reason) { return fmt::format("{}: {}", name, reason); };
  switch (loser.criterion) {
    case Criterion::Fusion:
      return with(loser.winning_score < 0 ? "the winner completes a pair" : "its partner could not follow it yet");
    case Criterion::Pressure:
      return with(fmt::format("it would leave {} more values than registers, and the winner {}", loser.score,
                              loser.winning_score));
    case Criterion::Stall:
      return with(fmt::format("it would wait {}, and the winner {}", count_cycles(loser.score), loser.winning_score));
    case Criterion::Cluster: return with("the winner is next in memory to the last access");
    case Criterion::CyclicPath: return with("what the next iteration waits for comes early");
    case Criterion::Latency:
      return with(fmt::format("its path is {}, and the winner's {}", count_cycles(-loser.score), -loser.winning_score));
    case Criterion::Resource: return with("the winner uses the resource with the most work left");
    case Criterion::Preference:
      return with(fmt::format("the strategy ranks it {}, and the winner {}", loser.score, loser.winning_score));
    case Criterion::SourceOrder: break;
  }
  return std::string(name);
}

}  // namespace lockstep::sched
