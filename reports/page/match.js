// Checks for each selection: a row for each root opcode, with a mark for each table layout on a logarithmic scale.

const opcodesPerPage = 12;
const layouts = [
  {name: 'nested', shape: 'M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0', series: 0},
  {name: 'opcode_switch', shape: 'M0 -5L5 4H-5z', series: 2},
  {name: 'grouped', shape: 'M0 -5.5L5.5 0L0 5.5L-5.5 0z', series: 3},
  {name: 'flat', shape: 'M-4 -4h8v8h-8z', series: 1},
];
const plot = {width: 420, margin: 18, height: 16};

/** Each takes [value, times] pairs. */
const measures = {
  mean: counts => sum(counts, ([value, times]) => value * times) / (sum(counts, ([, times]) => times) || 1),
  '99th percentile': counts => {
    let left = Math.ceil((sum(counts, ([, times]) => times) * 99) / 100);
    return [...counts].sort(([one], [other]) => one - other).find(([, times]) => (left -= times) <= 0)?.[0] ?? 0;
  },
  most: counts => greatest(counts, ([value]) => value),
};

/** The histograms "INPUTS/SELECTOR/LAYOUT/OPCODE", by selector and inputs. */
function matchViews(report) {
  const entries = Object.entries(report.tallies.match?.histograms ?? {}).flatMap(([name, {counts}]) => {
    const [inputs, selector, layout, opcode] = name.split('/');
    const view = `${selector}, ${inputs === 'programs' ? 'on programs' : 'on inputs made from rules'}`;
    return opcode === undefined ? [] : [{view, layout, opcode, counts}];
  });
  return groupBy(entries, entry => entry.view);
}

function opcodeRow(opcode, entries, measure) {
  const countsOf = layout => entries.filter(entry => entry.layout === layout.name).flatMap(entry => entry.counts);
  return {
    opcode,
    selections: sum(countsOf(layouts[0]), ([, times]) => times),
    values: layouts.map(layout => measure(countsOf(layout))),
  };
}

const layoutMark = (layout, x, y) =>
  svg('path', {class: `dot series${layout.series}`, d: layout.shape, transform: `translate(${x} ${y})`});

function matchTable(entries, measure) {
  const rows = [...groupBy(entries, entry => entry.opcode)].map(([opcode, members]) =>
    opcodeRow(opcode, members, measure),
  );
  rows.sort((one, other) => other.selections - one.selections);
  const decades = Math.max(1, Math.ceil(Math.log10(greatest(rows, row => greatest(row.values)) || 1)));
  const x = value => plot.margin + ((plot.width - 2 * plot.margin) * Math.log10(Math.max(value, 1))) / decades;
  const powers = Array.from({length: decades + 1}, (_, decade) => 10 ** decade);
  const strip = (...children) =>
    svg('svg', {viewBox: `0 0 ${plot.width} ${plot.height}`, 'aria-hidden': true}, children);
  const draw = ({opcode, selections, values}) =>
    html(
      'tr',
      {},
      html('th', {scope: 'row'}, html('code', {}, opcode)),
      html('td', {class: 'faint'}, number(selections)),
      html(
        'td',
        {class: 'plot'},
        strip(
          powers.map(power => svg('path', {class: 'grid', d: `M${x(power)} -8V24`})),
          svg('path', {class: 'span', d: `M${x(Math.min(...values))} 8H${x(Math.max(...values))}`}),
          layouts.map((layout, index) => layoutMark(layout, x(values[index]), 8)).reverse(),
        ),
      ),
      values.map(value => html('td', {}, measure === measures.mean ? value.toFixed(1) : number(value))),
    );
  const head = html(
    'tr',
    {},
    html('th', {}, 'Root opcode'),
    html('th', {}, 'Selections'),
    html(
      'td',
      {class: 'plot'},
      strip(powers.map(power => svg('text', {x: x(power), y: 13, 'text-anchor': 'middle'}, number(power)))),
    ),
    layouts.map(layout =>
      html(
        'th',
        {},
        svg('svg', {width: 16, height: 12, 'aria-hidden': true}, layoutMark(layout, 6, 6)),
        spaced(layout.name),
      ),
    ),
  );
  const body = html('tbody');
  const pages = pager(body, opcodesPerPage, 'opcode', draw);
  pages.show(rows);
  const overall = html('tbody', {class: 'overall'}, draw(opcodeRow('all', entries, measure)));
  return [
    scroller('Checks by opcode and layout', html('table', {}, html('thead', {}, head), overall, body)),
    pages.footer,
  ];
}

function matchSection(report) {
  const views = matchViews(report);
  if (views.size === 0) return null;
  const options = names => names.map(name => [name, capitalised(name)]);
  const view = choice('selector and inputs', options([...views.keys()]), update);
  const measure = choice('measure', options(Object.keys(measures)), update);
  const card = html('div', {class: 'card'});
  function update() {
    refill(card, matchTable(views.get(view.value), measures[measure.value]));
  }
  update();
  return section(
    'match',
    'Match tables',
    'Checks spent on one selection by each layout. Fewer is better; the scale is logarithmic.',
    html('div', {class: 'controls'}, view, measure),
    card,
  );
}
