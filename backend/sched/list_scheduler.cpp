#include "backend/sched/list_scheduler.hpp"

#include <algorithm>
#include <climits>

namespace lockstep::sched {

int ListScheduler::score(const Frontier& frontier, Criterion criterion, NodeIndex node) {
  return criterion == Criterion::Preference ? strategy_.preference(node) : frontier.score(criterion, node);
}

Decision ListScheduler::choose(const Frontier& frontier) {
  Decision decision{frontier.ready().front(), frontier.side()};
  if (frontier.ready().size() > 1) {
    contenders_.clear();
    for (const NodeIndex node : frontier.ready()) append(contenders_, {node, 0});
    for (const Criterion criterion : strategy_.criteria(frontier)) {
      if (!frontier.may_decide(criterion)) continue;
      int best = INT_MAX;
      for (auto& [node, value] : contenders_) {
        value = score(frontier, criterion, node);
        best = std::min(best, value);
      }
      size_t kept = 0;
      for (const auto& [node, value] : contenders_) {
        if (value == best) contenders_[kept++].first = node;
        if (value != best && explains_) decision.losers.push_back({node, frontier.side(), criterion, value, best});
      }
      contenders_.resize(kept);
      if (kept == 1) break;
    }
    decision.winner = contenders_.front().first;
  }
  if (explains_) decision.issue = frontier.earliest(decision.winner);
  return decision;
}

Decision ListScheduler::choose_side() {
  Decision top = choose(top_);
  Decision bottom = choose(bottom_);
  for (const Criterion criterion : strategy_.criteria(top_)) {
    const int top_score = score(top_, criterion, top.winner);
    const int bottom_score = score(bottom_, criterion, bottom.winner);
    if (top_score == bottom_score) continue;
    if (bottom_score < top_score) std::swap(top, bottom);
    const auto [best, worst] = std::minmax(top_score, bottom_score);
    if (explains_) top.losers.push_back({bottom.winner, bottom.side, criterion, worst, best});
    break;
  }
  return top;
}

void ListScheduler::run(const Graph& graph, const RegionValues* values, Schedule& schedule) {
  const bool uses_top = schedule.direction != Direction::BottomUp;
  const bool uses_bottom = schedule.direction != Direction::TopDown;
  if (uses_top) top_.reset(graph, values);
  if (uses_bottom) bottom_.reset(graph, values);
  schedule.decisions.clear();
  for (size_t step = 0; step < graph.nodes.size(); ++step) {
    Decision decision = uses_top && uses_bottom ? choose_side() : choose(uses_top ? top_ : bottom_);
    (decision.side == Side::Top ? top_ : bottom_).take(decision.winner);
    if (uses_top && uses_bottom) (decision.side == Side::Top ? bottom_ : top_).withdraw(decision.winner);
    if (explains_) schedule.decisions.push_back(std::move(decision));
  }
  schedule.order.clear();
  if (uses_top) schedule.order.assign(top_.taken().begin(), top_.taken().end());
  if (uses_bottom) schedule.order.insert(schedule.order.end(), bottom_.taken().rbegin(), bottom_.taken().rend());
}

}  // namespace lockstep::sched
