// The findings: a searchable list, of which only a page is drawn, and of that only the bodies that are open.

const findingsPerPage = 25;
const maxFindingsOpen = 3;
const statusTones = {new: 'fail', persisting: 'incomplete', known: 'known'};

const searchableText = finding =>
  [
    finding.id,
    finding.status,
    finding.check,
    finding.kind,
    finding.compiler,
    finding.cause,
    finding.summary,
    finding.case,
    finding.known,
    finding.modes,
    finding.details.map(detail => detail.text),
  ].join('\n');

/** `text`, with the words that `other` does not have in the same place marked. */
function markDifferences(text, other) {
  const split = whole => whole.split(/([^\w.+-]+)/);
  const theirs = split(other);
  return split(text).map((word, index) => (word === theirs[index] || index % 2 ? word : html('mark', {}, word)));
}

const inHexadecimal = value =>
  /^\d{2,40}$/.test(value) && html('span', {class: 'faint'}, `  0x${BigInt(value).toString(16)}`);

const pane = (title, ...content) =>
  html('div', {class: 'pane'}, html('h4', {}, title), html('pre', {tabindex: 0}, content));

function commandBox(command) {
  const text = html('pre', {}, command);
  const button = html('button', {type: 'button', 'aria-live': 'polite', onclick: copy}, 'Copy');
  async function copy() {
    getSelection().selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'Selected: press Ctrl-C';
    }
  }
  return html('div', {class: 'pane'}, html('h4', {}, 'Reproduce'), html('div', {class: 'command'}, text, button));
}

function findingFacts(finding, details) {
  const beside = name => finding.file.replace(/[^/]*$/, name);
  const files = [finding.file, ...(finding.files ?? []), beside('finding.txt')];
  const facts = [
    ['known', finding.known],
    ['compiler', finding.family && !finding.modes?.includes(finding.compiler) && finding.compiler],
    ['modes', finding.modes?.join('\n')],
    [finding.confirmed ? 'confirmed' : 'not confirmed', finding.confirmation],
    ['words', finding.mask && `word & ${finding.mask} == ${finding.value}`],
    ...details.map(detail => [detail.label, detail.text]),
  ];
  return html(
    'dl',
    {class: 'facts'},
    facts
      .filter(([, text]) => text)
      .map(([label, text]) => [html('dt', {}, label), html('dd', {}, html('pre', {}, text))]),
    html('dt', {}, 'files'),
    html(
      'dd',
      {class: 'links'},
      files.map(href => html('a', {href}, href.split('/').pop())),
      html('a', {href: `#${finding.id}`}, 'link to this finding'),
    ),
  );
}

function findingBody(finding) {
  const details = [...finding.details];
  const take = label => {
    const index = details.findIndex(detail => detail.label === label);
    return index < 0 ? null : details.splice(index, 1)[0].text;
  };
  const [expected, actual, assembly] = ['expected', 'actual', 'assembly'].map(take);
  const size = finding.instructions ? ` · ${counted(finding.instructions, 'instruction')}` : '';
  return html(
    'div',
    {class: 'body'},
    (expected != null || actual != null) &&
      html(
        'div',
        {class: 'pair values'},
        pane('Expected', markDifferences(expected ?? '', actual ?? ''), inHexadecimal(expected)),
        pane('Actual', markDifferences(actual ?? '', expected ?? ''), inHexadecimal(actual)),
      ),
    html('div', {class: 'pair'}, pane(`Case${size}`, finding.case), assembly != null && pane('Assembly', assembly)),
    findingFacts(finding, details),
    commandBox(finding.command),
  );
}

function findingCard(finding, open) {
  const origin = [finding.check, finding.family ?? finding.compiler].filter(Boolean).join(' · ');
  const summary = [
    html('span', {class: `tag ${statusTones[finding.status]}`}, finding.status),
    html(
      'span',
      {class: 'what'},
      html('span', {}, html('b', {}, finding.kind), ' ', finding.cause),
      html(
        'span',
        {class: 'faint'},
        finding.summary !== finding.cause && [html('code', {}, finding.summary), ' · '],
        origin,
      ),
    ),
    html(
      'span',
      {class: 'aside faint'},
      finding.confirmed && 'confirmed · ',
      finding.count === 1 ? 'once' : counted(finding.count, 'time'),
    ),
  ];
  return lazyDetails({class: 'card finding', id: finding.id, open: open && ''}, summary, () => findingBody(finding));
}

function pastFindings(title, findings) {
  if (!findings?.length) return null;
  return lazyDetails({class: 'card'}, `${title} (${number(findings.length)})`, () => {
    const list = html('ul', {class: 'past'});
    const pages = pager(list, findingsPerPage, 'finding', finding =>
      html('li', {}, html('b', {}, finding.title), ' ', html('code', {}, finding.summary)),
    );
    pages.show(findings);
    return html('div', {class: 'body'}, list, pages.footer);
  });
}

function findingList(findings) {
  const list = html('div');
  let shown = findings;
  const pages = pager(list, findingsPerPage, 'finding', (finding, index) =>
    findingCard(
      finding,
      shown.length === 1 || (finding.status === 'new' && (index === 0 || shown.length <= maxFindingsOpen)),
    ),
  );
  const search = searchBox('Search the findings  ( / )', update);
  const filters = [
    ['status', 'Any status'],
    ['check', 'Any check'],
    ['kind', 'Any kind'],
  ].map(([field, anything]) => {
    const options = [...groupBy(findings, finding => finding[field])].map(([value, members]) => [
      value,
      `${value} (${number(members.length)})`,
    ]);
    return {field, menu: fill(choice(field, [['', anything], ...options], update), {hidden: options.length < 2}, [])};
  });
  function update() {
    const matches = matcher(search.value);
    shown = findings.filter(
      finding =>
        filters.every(({field, menu}) => menu.value === '' || finding[field] === menu.value) &&
        matches(() => (finding.searchable ??= searchableText(finding))),
    );
    pages.show(shown);
  }
  function reveal() {
    const id = location.hash.slice(1);
    if (!findings.some(finding => finding.id === id)) return;
    if (!document.getElementById(id)) {
      search.value = id;
      for (const {menu} of filters) menu.value = '';
      update();
    }
    const card = document.getElementById(id) ?? list.firstChild;
    card.open = true;
    card.firstChild.focus();
    card.scrollIntoView();
  }
  addEventListener('hashchange', reveal);
  addEventListener('load', reveal);
  addEventListener('keydown', event => {
    if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target.matches('input, select')) return;
    event.preventDefault();
    search.focus();
  });
  update();
  return [
    html(
      'div',
      {class: 'controls'},
      search,
      filters.map(filter => filter.menu),
    ),
    list,
    pages.footer,
  ];
}

function findingsSection(report) {
  const parts = [
    report.findings.length > 0 && findingList(report.findings),
    pastFindings('Fixed: in the baseline, and not seen in this run', report.baseline?.fixed),
    pastFindings('In the baseline, and not checked again', report.baseline?.not_rechecked),
  ].filter(Boolean);
  return parts.length > 0 && section('findings', 'Findings', null, parts);
}
