// Line charts. Series differ in their dashes as well as their colour, and the numbers are also in a table.

const chartFrame = {width: 480, height: 180, left: 52, right: 14, top: 10, bottom: 24};
const dashes = ['', '7 4', '2 3', '10 3 2 3', '14 4', '4 4', '2 7', '10 3 2 3 2 3'];
const maxMarkedPoints = 30;
const maxLabelGaps = 4;

/** Up to five round steps that span `low` to `high`. */
function ticks(low, high, leastStep) {
  const rough = Math.max((high - low) / 5, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find(factor => factor * power >= rough) * power;
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({length: count + 1}, (_, index) => (first + index) * step);
}

const seriesStyle = index => ({class: `line series${index % 6}`, 'stroke-dasharray': dashes[index % dashes.length]});

function drawAxes(chart, yTicks, x, y) {
  const {width, height, left, right} = chartFrame;
  const last = chart.xs.length - 1;
  const stride = Math.ceil(last / maxLabelGaps);
  const places = chart.xs.map((_, place) => place).filter(place => (last - place) % stride === 0);
  const anchor = place => (place === 0 ? 'start' : place === last ? 'end' : 'middle');
  return [
    yTicks.map(tick => [
      svg('line', {class: 'grid', x1: left, x2: width - right, y1: y(tick), y2: y(tick)}),
      svg('text', {x: left - 7, y: y(tick) + 4, 'text-anchor': 'end'}, shortNumber(tick) + (chart.percent ? '%' : '')),
    ]),
    places.map(place =>
      svg('text', {x: x(chart.xs[place]), y: height - 5, 'text-anchor': anchor(place)}, chart.labels[place]),
    ),
  ];
}

function drawSeries(chart, series, index, x, y) {
  const points = chart.xs.flatMap((at, place) =>
    series.values[place] == null ? [] : [[x(at), y(series.values[place])]],
  );
  return [
    svg('polyline', {...seriesStyle(index), points: points.join(' ')}),
    (points.length <= maxMarkedPoints ? points : points.slice(-1)).map(([cx, cy]) =>
      svg('circle', {class: `dot series${index % 6}`, cx, cy, r: 3}),
    ),
  ];
}

/**
 * `chart` has `title`, `xName`, `xs` and their `labels`, and `series`, each a `name` and a value or null for each x.
 * With `percent` the values are percentages; with `fitted` the axis need not start at zero.
 */
function lineChart(chart) {
  const {width, height, left, right, top, bottom} = chartFrame;
  const values = chart.series.flatMap(series => series.values).filter(value => value != null);
  const low = chart.fitted ? values.reduce((least, value) => Math.min(least, value), 99) : 0;
  const yTicks = ticks(low, greatest(values), chart.percent ? 0.1 : 1);
  const x = value => left + ((width - left - right) * (value - chart.xs[0])) / (chart.xs.at(-1) - chart.xs[0] || 1);
  const y = value => height - bottom - ((height - top - bottom) * (value - yTicks[0])) / (yTicks.at(-1) - yTicks[0]);
  const format = value => (value == null ? '' : chart.percent ? percent(value) : number(value));
  const legend = chart.series.map((series, index) =>
    html(
      'li',
      {},
      svg('svg', {width: 26, height: 8, 'aria-hidden': true}, svg('path', {...seriesStyle(index), d: 'M0 4H26'})),
      series.name,
      html('b', {}, format(series.values.findLast(value => value != null))),
    ),
  );
  const rows = () =>
    chart.labels.map((label, place) => [label, chart.series.map(each => format(each.values[place]))].flat());
  return html(
    'figure',
    {class: 'card chart'},
    html('figcaption', {}, chart.title),
    svg(
      'svg',
      {viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': chart.title},
      drawAxes(chart, yTicks, x, y),
      chart.series.map((series, index) => drawSeries(chart, series, index, x, y)),
    ),
    html('ul', {class: 'legend'}, legend),
    lazyDetails({class: 'numbers'}, 'The numbers', () =>
      scroller(chart.title, table([chart.xName, ...chart.series.map(series => series.name)], rows())),
    ),
  );
}
