// Catalogues: rule coverage, proofs, mutants and whatever else a check lists, with a section for each topic.

const rowsPerPage = 10;
/** In the order that rows are listed: what needs work comes first. */
const standings = ['failed', 'missed', 'partial', 'met', 'exempt'];
const naturalOrder = new Intl.Collator('en', {numeric: true});
const bySource = (one, other) => naturalOrder.compare(one.source ?? '', other.source ?? '');
const topicOrder = ['coverage', 'proof', 'mutation'];
const topicLedes = new Map([
  ['coverage', 'A rule is covered only when its code ran and the result was compared.'],
  ['proof', 'Only a proof at full width counts towards the score.'],
  ['mutation', 'Faults planted on purpose. A survivor is a hole in a generator or a check.'],
]);

/** Every catalogue of every check, with its rows as a list. */
function catalogues(report) {
  return Object.entries(report.tallies).flatMap(([check, tally]) =>
    Object.entries(tally.catalogues ?? {}).map(([name, rows]) => ({
      check,
      name,
      topic: name.split('/')[0],
      rows: Object.entries(rows).map(([key, row]) => ({
        counts: {},
        ...row,
        name: key,
        status: row.status || row.standing,
      })),
    })),
  );
}

function scoredTopics(report) {
  const rank = topic => (topicOrder.includes(topic) ? topicOrder.indexOf(topic) : topicOrder.length);
  const topics = groupBy(
    catalogues(report).filter(each => each.name !== 'conformance'),
    each => each.topic,
  );
  return [...topics].sort(([one], [other]) => rank(one) - rank(other));
}

const topicId = topic => `topic-${topic.replace(/\W/g, '-')}`;

function score(rows) {
  const met = rows.filter(row => row.standing === 'met').length;
  const total = rows.filter(row => row.standing !== 'exempt').length;
  return {percent: total === 0 ? 0 : (100 * met) / total, text: `${number(met)} of ${number(total)}`};
}

function standingBar(rows) {
  const groups = groupBy(rows, row => row.standing);
  return html(
    'span',
    {class: 'bar', 'aria-hidden': true},
    ['met', 'partial', 'missed', 'failed']
      .filter(standing => groups.has(standing))
      .map(standing => html('span', {class: standing, style: `flex: ${groups.get(standing).length}`})),
  );
}

function changeNote(report, catalogue) {
  const change = report.baseline?.changes.find(each => each.check === catalogue.check && each.name === catalogue.name);
  if (!change || percent(change.before) === percent(change.after)) return null;
  return html(
    'span',
    {class: change.regressed ? 'toned fail' : 'faint'},
    ` ${change.after > change.before ? '▲' : '▼'} from ${percent(change.before)}`,
  );
}

function rowTable(catalogue, rows, byStatus) {
  const texts = [
    rows.some(row => row.group && !row.source?.startsWith(row.group)) && 'group',
    rows.some(row => row.source) && 'source',
  ].filter(Boolean);
  const counts = distinct(rows.flatMap(row => Object.keys(row.counts)));
  const body = html('tbody');
  const pages = pager(body, rowsPerPage, 'row', row =>
    html(
      'tr',
      {},
      html('td', {class: 'left'}, html('span', {class: `tag ${row.standing}`}, row.status)),
      html('th', {scope: 'row', class: 'subject'}, html('code', {}, row.name), row.note && html('small', {}, row.note)),
      texts.map(field => html('td', {class: 'left faint'}, html('code', {}, row[field]))),
      counts.map(name => html('td', {}, number(row.counts[name] ?? 0))),
    ),
  );
  const search = searchBox(`Search ${catalogue.name}`, update);
  const status = choice('status', [['', 'Any status'], ...[...byStatus.keys()].map(name => [name, name])], update);
  function update() {
    const matches = matcher(search.value);
    pages.show(
      (byStatus.get(status.value) ?? rows).filter(row =>
        matches(() => [row.name, row.status, row.note, row.group, row.source].join('\n')),
      ),
    );
  }
  update();
  const head = html(
    'tr',
    {},
    ['status', 'name', ...texts].map(name => html('th', {class: 'left'}, capitalised(name))),
    counts.map(name => html('th', {}, capitalised(spaced(name)))),
  );
  return html(
    'div',
    {class: 'body'},
    html('div', {class: 'controls'}, search, status),
    scroller(catalogue.name, html('table', {}, html('thead', {}, head), body)),
    pages.footer,
  );
}

function catalogueCard(report, catalogue, open) {
  const rows = [...catalogue.rows].sort(
    (one, other) => standings.indexOf(one.standing) - standings.indexOf(other.standing) || bySource(one, other),
  );
  const byStatus = groupBy(rows, row => row.status);
  const total = score(rows);
  const summary = [
    html(
      'span',
      {class: 'what'},
      html('b', {}, capitalised(catalogue.name.slice(catalogue.name.indexOf('/') + 1))),
      html(
        'span',
        {class: 'tags'},
        [...byStatus].map(([status, members]) =>
          html('span', {class: `tag ${members[0].standing}`}, `${number(members.length)} ${status}`),
        ),
      ),
    ),
    standingBar(rows),
    html(
      'span',
      {class: 'aside'},
      html('b', {}, percent(total.percent)),
      html('small', {}, total.text, changeNote(report, catalogue)),
    ),
  ];
  return lazyDetails({class: 'card catalogue', open: open && ''}, summary, () => rowTable(catalogue, rows, byStatus));
}

function scoreSections(report) {
  const needsWork = catalogue => catalogue.rows.some(row => row.standing === 'failed' || row.standing === 'missed');
  return scoredTopics(report).map(([topic, members]) =>
    section(
      topicId(topic),
      capitalised(topic),
      topicLedes.get(topic),
      members.map(catalogue => catalogueCard(report, catalogue, catalogue === members.find(needsWork))),
    ),
  );
}
