#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "backend/sched/explain/account.hpp"

namespace lockstep::sched {
namespace {

constexpr size_t label_width = 24;

class TextWriter {
 public:
  TextWriter(const Account& account, std::string& out) : account_(account), out_(out) {
    for (const std::string& line : account.lines) text_width_ = std::max(text_width_, line.size());
  }

  void run() {
    line("== {} ==\n", account_.title);
    write_instructions();
    for (const std::string& sentence : account_.summary()) line("{}", sentence);
    if (account_.decided != nullptr) write_decisions(*account_.decided);
    write_timeline();
    write_resources();
    out_ += '\n';
  }

 private:
  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    out_ += fmt::format(format, std::forward<Arguments>(arguments)...);
    while (out_.back() == ' ') out_.pop_back();
    out_ += '\n';
  }

  void write_instructions() {
    line("      latency  depth  height  {:{}}  follows", "instruction", text_width_);
    for (size_t index = 0; index < account_.graph.nodes.size(); ++index) {
      const Node& node = account_.graph.nodes[index];
      line("{:>5} {:7} {:6} {:7}  {:{}}  {}", fmt::format("#{}", index), node.last_result, node.depth, node.height,
           account_.lines[index], text_width_, account_.dependences(index));
    }
    out_ += '\n';
  }

  void write_decisions(const Schedule& schedule) {
    line("\nDecisions, {}:", name_of(schedule));
    // The wait for the last result is no stall.
    std::array<int, 2> previous = {-1, account_.span};
    for (const Decision& decision : schedule.decisions) {
      const bool is_top = decision.side == Side::Top;
      const int last_cycle = std::exchange(previous[is_top ? 0 : 1], decision.issue.cycle);
      if (const std::string stall = account_.stall(decision.issue, last_cycle); !stall.empty())
        line("{:13}{}", "", stall);
      line("  {:<11}#{} {}", fmt::format("{}{}", is_top ? "cycle " : "end - ", decision.issue.cycle), decision.winner,
           account_.lines[decision.winner]);
      if (decision.losers.empty()) line("{:15}the only candidate", "");
      for (const Decision::Loser& loser : std::views::reverse(decision.losers)) {
        line("{:15}beats #{}{} by {}", "", loser.node, loser.side == decision.side ? "" : ", at the other end,",
             account_.defeat(loser));
      }
    }
  }

  std::string ruler() const {
    std::string digits;
    for (int cycle = 0; cycle < account_.span; ++cycle) digits += static_cast<char>('0' + cycle % 10);
    return digits;
  }

  void write_timeline() {
    line("\nTimeline, {} (I issues, = waits, e executes, R has its result, * is on the critical path):",
         name_of(account_.shown));
    line("  cycle  {}", ruler());
    int previous = -1;
    for (const NodeIndex node : account_.shown.order) {
      const Execution& execution = account_.timeline[node];
      const int latency = account_.graph.nodes[node].last_result;
      std::string bar(account_.span, '.');
      std::fill(bar.begin() + execution.issue.cycle, bar.begin() + execution.start, '=');
      std::fill_n(bar.begin() + execution.start, latency, 'e');
      bar[execution.start + latency] = 'R';
      bar[execution.issue.cycle] = 'I';
      const std::string stall = account_.stall(execution.issue, std::exchange(previous, execution.issue.cycle));
      line("  {:5}  {} {}#{:<3} {:{}}  {}", execution.issue.cycle, bar, account_.is_critical(node) ? '*' : ' ', node,
           account_.lines[node], text_width_, stall.empty() ? "" : "after a " + stall);
    }
  }

  void write_resources() {
    const std::vector<int> loads = account_.unit_loads();
    if (std::ranges::count(loads, 0) == std::ssize(loads)) return;
    std::vector<std::string> bars(loads.size(), std::string(account_.span, '.'));
    for (const Execution& execution : account_.timeline) {
      for (const Holding& holding : execution.holdings)
        std::fill_n(bars[holding.unit].begin() + holding.first, holding.count, '#');
    }
    line("\nResources:\n   held  {}", ruler());
    for (size_t unit = 0; unit < loads.size(); ++unit) {
      if (loads[unit] != 0) line("  {:5}  {}  {}", loads[unit], bars[unit], account_.unit_name(unit));
    }
  }

  const Account& account_;
  std::string& out_;
  size_t text_width_ = label_width;
};

}  // namespace

void append_text(const Account& account, std::string& out) { TextWriter(account, out).run(); }

}  // namespace lockstep::sched
