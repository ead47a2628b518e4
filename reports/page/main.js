// Puts the page together: the sections for what ran, the list of contents and the choice of theme.

function tile(href, label, value, note, bar) {
  return html(
    'a',
    {class: 'card tile', href},
    html('span', {}, label),
    html('b', {}, value),
    bar,
    html('small', {}, note),
  );
}

function overview(report) {
  const scores = scoredTopics(report).map(([topic, members]) => {
    const rows = members.flatMap(catalogue => catalogue.rows);
    return tile(
      `#${topicId(topic)}`,
      capitalised(topic),
      percent(score(rows).percent),
      score(rows).text,
      standingBar(rows),
    );
  });
  const {nested, flat} = report.checks.find(check => check.name === 'match')?.metrics ?? {};
  const seconds = sum(report.checks, check => check.cpu_seconds);
  const forms = conformanceForms(report).filter(form => form.source && form.cells.size > 0);
  const cases = sum(report.checks, check => check.cases);
  const wrong = report.findings.filter(finding => finding.kind === 'wrong-value');
  const confirmed = wrong.filter(finding => finding.confirmed).length;
  return html(
    'div',
    {class: 'tiles'},
    wrong.length > 0 &&
      tile(
        '#findings',
        'Wrong values',
        number(wrong.length),
        confirmed > 0 ? `${number(confirmed)} confirmed` : 'by cause',
      ),
    tile('#checks', 'Cases', shortNumber(cases), seconds > 0 && `${shortNumber(cases / seconds)} a CPU second`),
    report.wall_seconds > 0 && tile('#run', 'Time', duration(report.wall_seconds), `${duration(seconds)} of CPU`),
    forms.length > 0 &&
      tile(
        '#conformance',
        'Instructions that agree',
        number(forms.filter(form => !disagrees(form)).length),
        `of ${number(forms.length)} tried`,
      ),
    scores,
    nested?.mean_checks > 0 &&
      flat &&
      tile('#match', 'Checks a selection', nested.mean_checks.toFixed(1), `${shortNumber(flat.mean_checks)} if flat`),
  );
}

const flatMetrics = (metrics, prefix) =>
  Object.entries(metrics).flatMap(([name, value]) =>
    typeof value === 'object' && value ? flatMetrics(value, `${prefix}${name} / `) : [[prefix + name, value]],
  );

function figuresSection(report) {
  const cards = report.checks
    .filter(check => Object.keys(check.metrics).length > 0)
    .map(check => {
      const metrics = flatMetrics(check.metrics, '');
      const summary = [html('b', {}, check.name), html('span', {class: 'faint'}, counted(metrics.length, 'figure'))];
      return lazyDetails({class: 'card'}, summary, () =>
        html(
          'div',
          {class: 'body figures'},
          metrics.map(([name, value]) => html('p', {}, html('span', {}, spaced(name)), html('b', {}, number(value)))),
        ),
      );
    });
  return cards.length > 0 && section('figures', 'Figures', null, cards);
}

function offerThemes() {
  const button = document.getElementById('theme');
  let dark = matchMedia('(prefers-color-scheme: dark)').matches;
  const label = () => refill(button, dark ? 'Light' : 'Dark', html('span', {class: 'unseen'}, ' theme'));
  button.addEventListener('click', () => {
    dark = !dark;
    document.documentElement.style.colorScheme = dark ? 'dark' : 'light';
    label();
  });
  label().hidden = false;
}

function drawPage(report) {
  const place = (id, where, ...sections) => document.getElementById(id)[where](...sections.flat().filter(Boolean));
  document.getElementById('findings')?.remove();
  place('verdict', 'after', overview(report));
  place('checks', 'after', findingsSection(report));
  place(
    'run',
    'before',
    scoreSections(report),
    conformanceSection(report),
    spaceSection(report),
    matchSection(report),
    campaignSection(report),
    trendSection(report),
    figuresSection(report),
  );
  refill(
    document.getElementById('contents'),
    [...document.querySelectorAll('main > section')].map(each =>
      html('a', {href: `#${each.id}`}, each.querySelector('h2').textContent),
    ),
  );
  offerThemes();
}

drawPage(JSON.parse(document.getElementById('data').textContent));
