// How things moved: over one campaign, and over several nights.

const timelineSteps = 60;
const countSuffix = ' (count)';

/** A shard's value at a time, on the straight line between the moments around it. All start from zero. */
function valueAt(moments, seconds, valueOf) {
  const next = moments.findIndex(moment => moment.seconds >= seconds);
  if (next < 0) return valueOf(moments.at(-1));
  const [start, from] = next === 0 ? [0, 0] : [moments[next - 1].seconds, valueOf(moments[next - 1])];
  return from + ((valueOf(moments[next]) - from) * (seconds - start)) / (moments[next].seconds - start || 1);
}

function campaignSection(report) {
  const end = greatest(report.timeline, moment => moment.seconds);
  if (report.timeline.length < 2 || end === 0) return null;
  const shards = [...groupBy(report.timeline, moment => moment.shard).values()];
  const longest = greatest(shards, moments => moments.length);
  const steps = Math.min(timelineSteps, maxLabelGaps * Math.ceil(longest / maxLabelGaps));
  const xs = Array.from({length: steps + 1}, (_, step) => (end * step) / steps);
  const over = (combine, valueOf) => xs.map(seconds => combine(shards, moments => valueAt(moments, seconds, valueOf)));
  const chart = (title, series, options) =>
    series.length > 0 &&
    lineChart({title, series, xs, labels: xs.map(seconds => duration(seconds, end)), xName: 'Time', ...options});
  const names = distinct(report.timeline.flatMap(moment => Object.keys(moment.coverage)));
  const coverage = name => over(greatest, moment => moment.coverage[name] ?? 0);
  const furthest = shards.length > 1 ? ', in the furthest shard' : '';
  const cases = over(sum, moment => moment.cases);
  const rate = cases.map((total, step) =>
    step === 0 ? null : Number(((total - cases[step - 1]) / xs[1]).toPrecision(3)),
  );
  const isCount = name => name.endsWith(countSuffix);
  const charts = [
    chart(
      `Coverage${furthest}`,
      names
        .filter(name => !isCount(name))
        .map(name => ({name: name.replace(/^coverage\//, ''), values: coverage(name)})),
      {percent: true},
    ),
    chart('Throughput', [{name: 'cases a second', values: rate}]),
    chart(
      `Reached${furthest}`,
      names
        .filter(isCount)
        .map(name => ({name: name.slice(0, -countSuffix.length), values: coverage(name).map(Math.floor)})),
    ),
    report.timeline.some(moment => moment.findings > 0) &&
      chart(`Findings${furthest}`, [
        {name: 'findings', values: over(greatest, moment => moment.findings).map(Math.floor)},
      ]),
  ];
  return section(
    'campaign',
    'Campaign',
    shards.length > 1 && `${shards.length} shards or runs, each timed from its own start.`,
    html('div', {class: 'charts'}, charts),
  );
}

function trendSection(report) {
  const nights = report.trend;
  if (!nights) return null;
  const dates = parts =>
    nights.map(night =>
      new Date(night.started * 1000).toLocaleString('en-GB', {
        timeZone: 'UTC',
        day: 'numeric',
        month: 'short',
        ...parts,
      }),
    );
  const labels = distinct(dates({})).length === nights.length ? dates({}) : dates({hour: '2-digit', minute: '2-digit'});
  const chart = (title, series, options) =>
    series.length > 0 &&
    lineChart({title, series, xs: nights.map((_, index) => index), labels, xName: 'Night (UTC)', ...options});
  const series = (name, valueOf) => ({name, values: nights.map(valueOf)});
  const scores = distinct(nights.flatMap(night => Object.keys(night.scores))).filter(name => name !== 'conformance');
  return section(
    'trend',
    'Trend',
    `The last ${nights.length} runs, ending with this one.`,
    html(
      'div',
      {class: 'charts'},
      chart('Findings', [series('not listed as known', night => night.findings)]),
      chart(
        'Scores',
        scores.map(name => series(name, night => night.scores[name])),
        {percent: true, fitted: true},
      ),
      chart('Cases', [series('cases', night => night.cases)]),
      chart('Inconclusive', [series('share of cases', night => (100 * night.inconclusive) / (night.cases || 1))], {
        percent: true,
      }),
    ),
  );
}
