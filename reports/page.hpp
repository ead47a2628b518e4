#pragma once

#include <string_view>

namespace lockstep::reports {

/// The Mustache template of index.html. Every value is escaped, and the page's policy forbids scripts and requests.
constexpr std::string_view page_template = R"page(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="lockstep">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Lockstep: {{verdict}}</title>
<style>
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --code: #f0f2f5; --line: #d9dde3; --ink: #1b2028; --faint: #5c6675;
  --agree: #17753a; --disagree: #c22433; --known: #2563c9; --inconclusive: #8f6100; --crash: #8b36c4;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101318; --card: #191d25; --code: #11141a; --line: #2e3541; --ink: #e4e8ee; --faint: #98a2b3;
    --agree: #4cc777; --disagree: #ff7581; --known: #72a7ff; --inconclusive: #e3b341; --crash: #cf94f7;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 64rem; margin: auto; padding: 2rem 1rem 4rem; }
h1 { margin: .1rem 0; font-size: 1.9rem; line-height: 1.25; }
h2 { margin: 2.2rem 0 .7rem; font-size: 1.15rem; }
h3 { margin: 0 0 .4rem; font-size: 1rem; }
p { margin: .3rem 0 0; }
a { color: var(--known); }
.pass, .agree { --tone: var(--agree); }
.fail, .disagree { --tone: var(--disagree); }
.incomplete, .inconclusive { --tone: var(--inconclusive); }
.known { --tone: var(--known); }
.crash { --tone: var(--crash); }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: .9rem 1.1rem; }
header.card { border-left: 8px solid var(--tone); padding: 1.3rem 1.5rem; }
.state { color: var(--tone); font-weight: 700; letter-spacing: .08em; text-transform: uppercase; font-size: .8rem; }
.faint, dt, thead th { color: var(--faint); font-weight: 400; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .45rem .6rem; text-align: right; white-space: nowrap; }
tr > :first-child { text-align: left; }
tbody tr { border-top: 1px solid var(--line); }
td.some { color: var(--tone); font-weight: 600; }
.bar { display: flex; gap: 1px; min-width: 6rem; height: .55rem; border-radius: 4px; overflow: hidden; }
.bar span { min-width: 3px; background: var(--tone); }
details.card { margin-bottom: .6rem; }
summary { cursor: pointer; overflow-wrap: anywhere; }
summary b { color: var(--disagree); }
dl { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); gap: .35rem 1.2rem; margin: 0; }
details dl { margin-top: .8rem; }
dt { overflow-wrap: anywhere; }
dd { margin: 0; }
pre { margin: 0; font: 13px/1.7 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
pre.block { background: var(--code); border-radius: 6px; padding: .5rem .7rem; }
details pre { max-height: 24rem; overflow-y: auto; }
pre.command { user-select: all; }
.figures { columns: 19rem; column-gap: .8rem; }
.figures .card { break-inside: avoid; margin-bottom: .8rem; }
.figures dl { grid-template-columns: minmax(0, 1fr) auto; gap: .1rem 1rem; }
.figures dd { text-align: right; font-variant-numeric: tabular-nums; }
@media (max-width: 36rem) { details dl { grid-template-columns: minmax(0, 1fr); } h1 { font-size: 1.4rem; } }
</style>
</head>
<body>
<main>
<header class="card {{state}}">
<div class="state">Lockstep &middot; {{state}}</div>
<h1>{{verdict}}</h1>
{{#absent}}<p class="faint">Not run: <b>{{label}}</b> ({{text}})</p>{{/absent}}
</header>

<h2>Checks</h2>
<div class="card scroll">
<table>
<thead><tr><th>check</th><th></th><th></th><th>cases</th><th>agree</th><th>disagree</th><th>known</th>
<th>inconclusive</th><th>crash</th><th>CPU s</th></tr></thead>
<tbody>
{{#checks}}
<tr><th scope="row">{{name}}</th>
<td>{{#failed}}<span class="state fail">fail</span>{{/failed}}{{^failed}}<span class="state pass">ok</span>{{/failed}}</td>
<td><div class="bar" aria-hidden="true">
{{#outcomes}}{{#some}}<span class="{{outcome}}" style="flex: {{weight}}"></span>{{/some}}{{/outcomes}}
</div></td>
<td>{{cases}}</td>
{{#outcomes}}<td class="{{outcome}} {{#some}}some{{/some}}{{^some}}faint{{/some}}">{{count}}</td>{{/outcomes}}
<td>{{seconds}}</td></tr>
{{/checks}}
</tbody>
</table>
</div>

{{#has_findings}}<h2>Findings</h2>{{/has_findings}}
{{#findings}}
<details class="card" id="{{id}}"{{#open}} open{{/open}}>
<summary><b>{{title}}</b> {{summary}} <span class="faint">&middot; {{times}}</span></summary>
<dl>
{{#details}}<dt>{{label}}</dt><dd><pre>{{text}}</pre></dd>{{/details}}
<dt><a href="{{file}}">case</a></dt><dd><pre class="block">{{case}}</pre></dd>
<dt>reproduce</dt><dd><pre class="block command">{{command}}</pre></dd>
</dl>
</details>
{{/findings}}

<h2>Figures</h2>
<div class="figures">
{{#checks}}{{#has_metrics}}
<section class="card"><h3>{{name}}</h3><dl>{{#metrics}}<dt>{{label}}</dt><dd>{{text}}</dd>{{/metrics}}</dl></section>
{{/has_metrics}}{{/checks}}
</div>

<h2>This run</h2>
<dl class="card">{{#run}}<dt>{{label}}</dt><dd><pre>{{text}}</pre></dd>{{/run}}</dl>
</main>
</body>
</html>
)page";

}  // namespace lockstep::reports
